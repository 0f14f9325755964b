#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "batch/run/pool.hpp"
#include "batch/stress/process.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::stress {

enum class Failure : std::uint8_t {
  wrong_answer,
  malformed_output,
  crash,
  time_out,
  endless_output
};

std::string_view name_of(Failure failure);

struct Finding {
  core::Draft input;
  Failure failure;
  std::string reason;
  std::string expected;
  Execution run;
};

/// Runs somebody's program on inputs, in parallel, and judges it with the checker.
class Tester {
 public:
  Tester(const core::Puzzle& puzzle, std::vector<std::string> command, double timeout, int threads,
         const std::atomic<bool>& stop);

  /// An input, or nothing to pass this index over.
  using Inputs = std::function<std::optional<core::Draft>(std::size_t index)>;

  struct Found {
    std::size_t index;
    Finding finding;
  };

  /// The failure with the lowest index below `count`; with `only`, the lowest of that kind.
  std::optional<Found> first_failure(std::size_t count, const Inputs& inputs,
                                     std::optional<Failure> only = {});

  [[nodiscard]] const core::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] bool is_stopped() const { return stop_; }

 private:
  std::optional<Finding> test(core::Draft input);

  const core::Puzzle& puzzle_;
  std::vector<std::string> command_;
  double timeout_;
  const std::atomic<bool>& stop_;
  batch::Pool pool_;
  std::atomic<std::size_t> runs_ = 0;
};

/// A smaller input within the contest bounds that fails in the same way: smaller N first, then
/// values cleared in ever smaller stretches, then lowered. It gives up improving after `seconds`.
Finding shrink(Tester& tester, Finding finding, double seconds);

}  // namespace gridbfs::stress
