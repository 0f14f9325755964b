#pragma once

#include <cstring>

#include "kernels/tiles/search.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Stands in for the blocks of a rung that has none.
struct NoBlocks {
  [[noreturn]] static std::uint32_t* trace(std::uint32_t* /*label*/) { __builtin_unreachable(); }
};

/// The first of the labels that a walk wrote just before `label`.
inline std::uint32_t* skip_walk(const std::uint32_t* path, std::uint32_t* label) {
  for (; label - path >= simd::kWords; label -= simd::kWords) {
    const auto places = simd::Words::load_unaligned(label - simd::kWords);
    if ((simd::mask_of(places == simd::Words(kAskThinFront)) |
         simd::mask_of(places == simd::Words(kAskBlocks))) != 0)
      break;
  }
  while (label != path && label[-1] != kAskThinFront && label[-1] != kAskBlocks) --label;
  return label;
}

/// Completes the canonical path, from the goal back to the start. It is answer `index`.
void trace_back(const Search& search, const auto& thin, const auto& blocks, core::Answers& answers,
                std::size_t index) {
  std::uint32_t* const path = search.path;
  const auto [goal, distance, slack] = search.goal;
  std::uint32_t* label = path + distance;
  std::ptrdiff_t length = distance + 1;
  label[slack] = goal + 1;
  if (slack > 0) {
    // Only the way back tells how far the goal is.
    const std::uint32_t* const first = blocks.trace(label + slack);
    length += label + slack - first;
    std::memmove(label, first, (length - distance) * sizeof(*path));
  }
  if (!search.wants_path) {
    answers.set(index, length, goal + 1);
    return;
  }
  while (label != path) {
    if (label[-1] == kAskThinFront) {
      label = thin.trace(label);
    } else if (label[-1] == kAskBlocks) {
      label = blocks.trace(label);
    } else {
      label = skip_walk(path, label);
    }
  }
  answers.set_path(index, length);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
