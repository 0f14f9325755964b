// The kernel interface: a kernel's input (Job), its entry in a puzzle's kernel list (Kernel), and
// the object that runs it (Solver).
#pragma once

#include <limits>
#include <stdexcept>

#include "kernels/core/grid.hpp"
#include "kernels/core/isa.hpp"
#include "kernels/core/work.hpp"

namespace gridbfs::core {

/// Working memory that is reused between calls. Its contents are whatever the last search left
/// there.
using Scratch = std::array<Buffer, 4>;

/// A kernel answers the grids that the job `takes`. `answers` has an entry for every grid, taken or
/// not.
struct Job {
  /// Returns this job restricted to the grids with N from `smallest` to `largest`.
  [[nodiscard, gnu::always_inline]] Job sized(int smallest, int largest) const {
    return {grids, answers, scratch, work, smallest, largest};
  }
  [[nodiscard, gnu::always_inline]] bool takes(std::size_t index) const {
    return min_n <= grids[index].n && grids[index].n <= max_n;
  }

  std::span<const Grid> grids;
  Answers& answers;
  Scratch& scratch;
  Work* work;  ///< null unless the run is counted
  int min_n = 1;
  int max_n = std::numeric_limits<int>::max();
};

/// Calls `body(counters)` with real or no-op counters, as the job asks. This function and
/// `for_each_grid` are always inlined, so that a profile shows the kernel's name and not theirs.
template <class Body>
[[gnu::always_inline]] inline void with_counters(const Job& job, Body body) {
  if (job.work == nullptr) {
    body(NotCounting{});
  } else {
    body(Counting{job.work});
  }
}

/// Calls `body(index, grid, counters)` for each grid of the job.
template <class Body>
[[gnu::always_inline]] inline void for_each_grid(const Job& job, Body body) {
  with_counters(job, [&](auto counters) __attribute__((always_inline)) {
    for (std::size_t index = 0; index < job.grids.size(); ++index) {
      if (job.takes(index)) body(index, job.grids[index], counters);
    }
  });
}

using Solve = void(const Job&);

struct Kernel {
  std::string_view name;
  int max_n;
  std::string_view unit;  ///< what its `Work::visited` counts
  Builds<Solve> builds;
  std::string_view idea;  ///< the one-line description that `gridbfs kernels` shows

  [[nodiscard]] constexpr bool is_vector() const { return builds.front() != builds.back(); }
};

/// Returns the builds of a kernel without vector code: the same function on every CPU.
constexpr Builds<Solve> scalar(Solve* solve) { return {solve, solve, solve, solve}; }

// A puzzle's ladder.inc is an X macro list, included twice: to declare the kernels, and to build
// their table. NOLINTBEGIN(bugprone-macro-parentheses)
#define GRIDBFS_DECLARE_SCALAR(function, ...) void function(const core::Job& job);
#define GRIDBFS_DECLARE_VECTOR(Body, ...)  \
  template <core::Isa>                     \
  struct Body {                            \
    static void run(const core::Job& job); \
  };
#define GRIDBFS_SCALAR_KERNEL(function, name, max_n, unit, idea) \
  {name, max_n, unit, core::scalar(function), idea},
#define GRIDBFS_VECTOR_KERNEL(Body, name, max_n, unit, idea) \
  {name, max_n, unit, core::builds_of<Body>(), idea},
// NOLINTEND(bugprone-macro-parentheses)

/// A grid exceeds the kernel's size limit. This is not a usage error.
struct TooLarge : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// One build of a kernel with its scratch memory. It belongs to one thread.
class Solver {
 public:
  Solver(const Kernel& kernel, Isa isa) : kernel_(&kernel), solve_(kernel.builds[index_of(isa)]) {}

  /// Answers every grid, and counts the work if `work` is given. Throws TooLarge.
  void solve(std::span<const Grid> grids, Answers& answers, Work* work = nullptr);

  [[nodiscard]] const Kernel& kernel() const { return *kernel_; }

  [[nodiscard]] std::size_t scratch_bytes() const;

  /// Throws TooLarge if the kernel does not take this size.
  void require_fit(int n) const;

 private:
  const Kernel* kernel_;
  Solve* solve_;
  Scratch scratch_;
};

}  // namespace gridbfs::core
