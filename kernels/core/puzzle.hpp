// kernels/core defines the types that all puzzles share: grids, answers, kernels and work counters.
// This header describes a puzzle to the readers, the engine and the commands.
#pragma once

#include "gridbfs/diagnostics.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/utility.hpp"

namespace gridbfs::text {
class NumberReader;
}

namespace gridbfs::core {

/// The syntax of an input: N, then `value_count(N)` single digits.
struct Syntax {
  static constexpr int kNoMarker = -1;

  int max_n;
  int contest_min_n;
  int contest_max_n;
  int min_value;
  int max_value;
  int marker;                    ///< a value above the range that occurs exactly once
  std::string_view marker_name;  ///< "shark"
  std::string_view line_name;    ///< what a line of the contest format holds: "row"
  std::size_t (*value_count)(int n);
  std::size_t (*line_values)(int n);  ///< on one line of the contest format
  bool has_path;                      ///< the answer is a length, and then that many labels

  [[nodiscard]] bool takes(std::uint64_t n) const {
    return n >= 1 && std::cmp_less_equal(n, max_n);
  }
  [[nodiscard]] std::size_t markers() const { return marker == kNoMarker ? 0 : 1; }
};

/// A kind of random input.
struct Family {
  std::string_view name;
  std::string_view description;
  OwnedGrid (*make)(int n, Random& random);
};

struct TextStyle {
  bool colour = false;
  int width = 100;  ///< columns that the picture should fit
};

struct Puzzle {
  std::string_view name;
  Syntax syntax;
  std::span<const Kernel> kernels;   ///< the baseline first, `auto` last
  std::span<const Family> families;  ///< `mixed` last

  /// The reference solver. It sets answer 0, and shares no code or memory with the kernels
  /// (cross_check.hpp).
  void (*solve_reference)(Grid grid, Answers& answers);
  /// Reads one case's answer from `output` and judges it against the correct answer.
  Verdict (*verify)(Grid grid, AnswerView correct, text::NumberReader& output, bool is_last);
  /// The kernel that stores each grid's route as its path. Null if the answer's path is the route.
  const Kernel* route_finder;
  /// Returns the fraction of the grid, 0 to 1, that the search can reach.
  double (*reach)(Grid grid);
  /// Returns valid inputs of a smaller N, cropped from `grid`, smallest first. They serve to shrink
  /// a failing test case.
  std::vector<OwnedGrid> (*crops)(Grid grid);
  std::string (*draw_text)(Grid grid, AnswerView answer, TextStyle style);
  std::string (*draw_svg)(Grid grid, AnswerView answer, std::string_view title);

  [[nodiscard]] const Kernel& baseline() const { return kernels.front(); }
  [[nodiscard]] const Kernel& automatic() const { return kernels.back(); }
  /// Returns the families whose cases are alike (all but `mixed`), so that a small sample is
  /// representative in a benchmark.
  [[nodiscard]] std::span<const Family> homogeneous_families() const {
    return families.first(families.size() - 1);
  }
};

/// Returns case `index` of the dataset that `seed` names.
inline OwnedGrid generate(const Family& family, int n, std::uint64_t seed, std::uint64_t index) {
  Random random(seed, index);
  return family.make(n, random);
}

}  // namespace gridbfs::core
