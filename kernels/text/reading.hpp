#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "gridbfs/diagnostics.hpp"
#include "kernels/core/puzzle.hpp"
#include "kernels/text/lines.hpp"

namespace gridbfs::text {

/// One case, read as one puzzle. Until a file's puzzle is known there is a reading for each, and
/// the lines decide: at most one can be complete. If none is, the fault that the user hears is that
/// of the reading which the lines resemble most.
class Reading {
 public:
  /// Resemblance is judged on this many lines, whether the reading has failed or not.
  static constexpr int kLinesOfEvidence = 4;

  /// `size` is the token that gives N, on line `line`.
  Reading(const core::Puzzle& puzzle, const Token& size, std::size_t line);

  /// Takes a line of values, or with `after_size` the rest of the line that holds N.
  void add(const Line& line, bool after_size = false);
  /// Takes values that the fast path has checked.
  void add_clean(std::size_t values, std::size_t markers);

  [[nodiscard]] const core::Puzzle& puzzle() const { return *puzzle_; }
  [[nodiscard]] int n() const { return n_; }
  [[nodiscard]] std::size_t needed() const { return needed_; }
  [[nodiscard]] std::size_t markers() const { return markers_; }
  [[nodiscard]] bool is_open() const { return !fault_ && count_ < needed_; }
  [[nodiscard]] bool is_complete() const { return !fault_ && count_ == needed_; }
  [[nodiscard]] int resemblance() const { return resemblance_; }
  /// Only when it is neither open nor complete.
  [[noreturn]] void raise() const;

 private:
  struct Fault {
    Location where;
    std::string cause;
  };

  [[nodiscard]] bool is_unremarkable(const Line& line) const;
  [[nodiscard]] std::optional<Fault> check_values(const Line& line, bool after_size) const;
  [[nodiscard]] std::optional<Fault> check_shape(const Line& line, bool after_size) const;
  [[nodiscard]] std::string expected_values() const;

  const core::Puzzle* puzzle_;
  Location start_;
  int n_ = 0;
  std::size_t needed_ = 0;
  std::size_t line_values_ = 1;
  std::size_t count_ = 0;
  std::size_t markers_ = 0;
  int lines_ = 0;
  int resemblance_ = 0;
  std::optional<Fault> fault_;
};

}  // namespace gridbfs::text
