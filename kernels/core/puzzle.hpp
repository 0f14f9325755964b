// Everything that the readers, the runner and the commands need to know about a puzzle.
#pragma once

#include "gridbfs/diagnostics.hpp"
#include "kernels/core/kernel.hpp"
#include "kernels/core/random.hpp"
#include "kernels/core/utility.hpp"

namespace gridbfs::text {
class NumberReader;
}

namespace gridbfs::core {

/// The form of an input: N, then `value_count(N)` single digits.
struct Syntax {
  static constexpr int kNoMarker = -1;

  int max_n;
  int contest_min_n;
  int contest_max_n;
  int min_value;
  int max_value;
  int marker;                    ///< a value above the range that stands exactly once
  std::string_view marker_name;  ///< "shark"
  std::string_view line_name;    ///< what a line of the contest form holds: "row"
  std::size_t (*value_count)(int n);
  std::size_t (*line_values)(int n);  ///< on one line of the contest form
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
  std::span<const Kernel> kernels;   ///< the ladder: its baseline first, `auto` last
  std::span<const Family> families;  ///< `mixed` last

  /// Sets answer 0 by a search that no rung shares, in fresh memory (cross_check.hpp).
  void (*solve_plainly)(Grid grid, Answers& answers);
  /// Reads one case's worth of `output` and judges it, given a right answer.
  Verdict (*verify)(Grid grid, AnswerView right, text::NumberReader& output, bool is_last);
  /// Gives each grid its route as a path. It is null if the route is the answer's own path.
  const Kernel* route_finder;
  /// Returns the share of the grid, 0 to 1, that the search can reach.
  double (*reach)(Grid grid);
  /// Returns valid inputs of a smaller N, cut out of this one, the smallest first.
  std::vector<OwnedGrid> (*crops)(Grid grid);
  std::string (*draw_text)(Grid grid, AnswerView answer, TextStyle style);
  std::string (*draw_svg)(Grid grid, AnswerView answer, std::string_view title);

  [[nodiscard]] const Kernel& baseline() const { return kernels.front(); }
  [[nodiscard]] const Kernel& automatic() const { return kernels.back(); }
  /// Returns the families whose cases are alike, so that a few of them can stand for all in a
  /// benchmark.
  [[nodiscard]] std::span<const Family> even_families() const {
    return families.first(families.size() - 1);
  }
};

/// Returns case `index` of the dataset that `seed` names.
inline OwnedGrid generate(const Family& family, int n, std::uint64_t seed, std::uint64_t index) {
  Random random(seed, index);
  return family.make(n, random);
}

}  // namespace gridbfs::core
