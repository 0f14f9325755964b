// Whatever can be timed: a kernel of a ladder, or a plugin.
#pragma once

#include "batch/compare/dataset.hpp"

namespace gridbfs::batch::compare {

/// The time of some passes over a dataset.
struct Turn {
  double seconds = 0;  ///< of the thread's CPU time, which other programs hardly change
  double wall_seconds = 0;
};

/// Stands in place of the index of one case.
inline constexpr std::size_t kAllCases = std::numeric_limits<std::size_t>::max();

/// This is the one timing loop, for kernels and plugins alike.
Turn time_passes(core::Solver& solver, const Dataset& dataset, core::Answers& answers,
                 std::size_t passes, std::size_t only);

/// The counters of work that results give, each with its key.
inline constexpr std::array kCounters{std::pair("allocations", &core::Work::allocations),
                                      std::pair("bytes_copied", &core::Work::bytes_copied),
                                      std::pair("bytes_cleared", &core::Work::bytes_cleared),
                                      std::pair("visited", &core::Work::visited)};

/// A kernel or a plugin has to be left out of a comparison; `what()` gives the reason.
struct CannotTime : RunError {
  using RunError::RunError;
};
CannotTime over_budget(double seconds);

/// Two kernels gave different answers; `what()` names them and the file.
struct Disagreement : RunError {
  using RunError::RunError;
};

/// A kernel or a plugin at work on one dataset. Every call may throw CannotTime.
class Timed {
 public:
  virtual ~Timed() = default;

  /// Checks its answers and warms it up. Returns the seconds of a pass, which are within the
  /// budget.
  virtual double warm_up(double budget) = 0;
  virtual Turn time(std::size_t passes, std::size_t only) = 0;
  /// Is called after the last turn.
  virtual void finish() {}

  std::optional<core::Work> work;  ///< of one pass, if it can be counted
  std::string_view unit;           ///< of what it visited
};

/// The first answer that a kernel gave to each case of a dataset, which all others must match.
class Agreement {
 public:
  explicit Agreement(const Dataset& dataset) : dataset_(dataset) {}

  /// Throws Disagreement.
  void require(std::size_t index, core::AnswerView answer, const std::string& kernel);

 private:
  /// It keeps a hash of the path, since the paths of a dataset can be larger than the dataset.
  struct Digest {
    std::int64_t value;
    std::uint64_t path;
    std::string kernel;
  };

  const Dataset& dataset_;
  std::vector<Digest> first_;
};

/// One build of a kernel, or a plugin, before it meets a dataset.
struct Candidate {
  std::string name;
  std::string kernel_name;    ///< without its instruction set
  std::string_view isa_name;  ///< or "scalar", or "plugin"
  int max_n = 0;
  std::function<std::unique_ptr<Timed>(const Dataset&, Agreement&)> start{};

  [[nodiscard]] bool is_plugin() const { return isa_name == "plugin"; }
  /// Throws CannotTime if the data is past its size limit.
  void require_fit(const Dataset& dataset) const;
};

/// The name of the instruction set is part of a vector kernel's name if `names_isa`.
Candidate candidate_of(const core::Kernel& kernel, core::Isa isa, bool names_isa = false);

}  // namespace gridbfs::batch::compare
