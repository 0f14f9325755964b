// The tiles puzzle: its kernels, checker, generators and pictures, which `puzzle()` bundles for the
// catalog. floor.hpp has the rules. Each kernel has its own file in scalar/ or vector/, and search/
// holds the parts that the vector kernels share.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::tiles {

#define GRIDBFS_SCALAR GRIDBFS_DECLARE_SCALAR
#define GRIDBFS_VECTOR GRIDBFS_DECLARE_VECTOR
#include "kernels/tiles/ladder.inc"
#undef GRIDBFS_SCALAR
#undef GRIDBFS_VECTOR

core::Puzzle puzzle();

void solve_reference(core::Grid grid, core::Answers& answers);
std::span<const core::Family> families();
std::vector<core::OwnedGrid> crops(core::Grid grid);
Verdict verify(core::Grid grid, core::AnswerView expected, text::NumberReader& output,
               bool is_last);
std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style);
std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title);

inline constexpr int kUnreached = -1;

/// Returns every tile's BFS distance from the first tile, or kUnreached. This is the reference
/// solver's search. Pictures and dataset descriptions use it too, so that the kernels need not
/// record distances.
std::vector<int> distances(core::Grid grid);

/// Returns the fraction of the tiles that are reachable from the first tile.
double reach(core::Grid grid);

}  // namespace gridbfs::tiles
