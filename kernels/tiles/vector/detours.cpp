// detours: sweeps the floor once for each detour (detour_search.hpp), until it finds its guess at
// the goal (target.hpp). A sweep costs the same however few tiles it finds. So if the sweeps get on
// too slowly, it gives up, and the search of `bitboard` starts afresh.
#include "kernels/tiles/search/hybrid_search.hpp"
#include "kernels/tiles/search/detour_search.hpp"
#include "kernels/tiles/search/target.hpp"

namespace gridbfs::tiles {
namespace {

/// Decides after each sweep whether to go on. docs/performance.md tells where the numbers come
/// from.
class Patience {
 public:
  Patience(int n, int full_sweep)
      : full_sweep_(full_sweep), most_sweeps_(std::min(n / kRowsForSweep, kMostSweeps)) {}

  bool allows_another(Sweep sweep) {
    ++sweeps_;
    credit_ =
        std::min(credit_ + kWordsForTile * sweep.tiles - sweep.words, kMostSaved * full_sweep_);
    return credit_ > 0 && keeps_pace(sweep.depth);
  }

 private:
  /// A sweep must find a tile for this many words, or it is far dearer than `bitboard`. Sweeps that
  /// find more save up for this many full ones that do not.
  static constexpr int kWordsForTile = 2;
  static constexpr int kMostSaved = 8;
  /// Sweeps are well ahead of `bitboard` if each gets this many rows farther, and if they are no
  /// more than this many in all. The first few are not held against them.
  static constexpr int kRowsForSweep = 4;
  static constexpr int kMostSweeps = 128;
  static constexpr int kFreeSweeps = 2;

  /// At this pace the whole floor takes `sweeps / depth`. A sweep ends at the depth so far, so the
  /// work that is done grows as its square. Only the rest of the work matters.
  [[nodiscard]] bool keeps_pace(float depth) const {
    return (sweeps_ - kFreeSweeps) * (1 - depth * depth) <= most_sweeps_ * depth;
  }

  int full_sweep_;  ///< in words, as the credit is
  int most_sweeps_;
  int credit_ = full_sweep_;
  int sweeps_ = 0;
};

/// Returns false if it gave up.
bool solve_by_detours(std::size_t index, Floor floor, const core::Job& job, auto tally) {
  const std::optional<Spot> target = TargetFinder(floor).find();
  if (!target) return false;
  DetourSearch search(floor, job.scratch[kBlockSlot]);
  for (Patience patience(floor.n, search.words());;) {
    const Sweep sweep = search.sweep();
    tally.visited(sweep.words / simd::kQuads);
    if (search.has_found(*target)) break;
    if (!patience.allows_another(sweep)) return false;
  }
  search.answer(*target, job.answers, index);
  return true;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Detours<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    if (!solve_by_detours(index, Floor(grid), job, tally))
      solve_by_chooser(index, grid, job, tally);
  });
}

template struct Detours<simd::kIsa>;

}  // namespace gridbfs::tiles
