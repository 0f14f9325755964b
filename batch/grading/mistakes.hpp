// The mistakes that solutions to the puzzles are known to make, as mutants for mutation testing.
// Each puzzle has one simple solver, with a switch for each mistake.
#pragma once

#include <numeric>

#include "gridbfs/gridbfs.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::batch::grading {

struct Mistake {
  std::string_view name;
  std::string_view description;
  /// Returns what a solution with this variant of the mistake prints.
  Answer (*solve)(core::Grid grid, int variant);
  /// Solutions that share a mistake still differ, as in the order of their directions. Variant 0 is
  /// the representative one.
  int variants = 1;
  /// Set only if some variants are much harder to expose than others, so that `audit` must try them
  /// all. Returns those of `variants` that get the case right, in their order.
  std::vector<int> (*passing)(core::Grid grid, std::span<const int> variants) = nullptr;
  /// Set together with `passing`. Describes a solution that has one of `variants`.
  std::string (*example)(std::span<const int> variants) = nullptr;
  /// Some variants behave like another mistake, so this mistake is named only if no other fits.
  bool is_last_resort = false;
};

namespace shark_model {
std::span<const Mistake> mistakes();
}
namespace tiles_model {
std::span<const Mistake> mistakes();
}

inline std::span<const Mistake> mistakes_of(const core::Puzzle& puzzle) {
  return puzzle.name == "shark" ? shark_model::mistakes() : tiles_model::mistakes();
}

/// Returns the `index`-th lexicographic permutation of the numbers below `kCount`.
template <std::size_t kCount>
constexpr std::array<int, kCount> nth_permutation(int index) {
  std::array<int, kCount> order{};
  std::iota(order.begin(), order.end(), 0);
  while (index-- > 0) std::ranges::next_permutation(order);
  return order;
}

}  // namespace gridbfs::batch::grading
