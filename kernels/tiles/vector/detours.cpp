// detours: Hadlock's algorithm. It sweeps the floor once per detour number (detour_search.hpp),
// until it reaches the predicted goal (target.hpp). A sweep costs the same however few tiles it
// finds. So if progress is too slow, the kernel gives up and falls back to the search of
// `bitboard`.
#include "kernels/tiles/search/detour_search.hpp"
#include "kernels/tiles/search/hybrid_search.hpp"
#include "kernels/tiles/search/target.hpp"

namespace gridbfs::tiles {
namespace {

/// Decides after each sweep whether to continue, by two rules: yield and pace. The constants come
/// from timing this kernel against `bitboard` on `open` floors of N=200 to 1,600, on an AMD EPYC
/// (family 25) with AVX2 and SSE2.
class SweepBudget {
 public:
  SweepBudget(int n, int full_sweep)
      : full_sweep_(full_sweep), max_sweeps_(std::min(n / kRowsPerSweep, kMaxSweeps)) {}

  bool allows_another(Sweep sweep) {
    ++sweeps_;
    credit_ = std::min(credit_ + kWordsPerTile * sweep.tiles - sweep.words,
                       kMaxSavedSweeps * full_sweep_);
    return credit_ > 0 && keeps_pace(sweep.depth);
  }

 private:
  /// The yield rule, a token bucket: each tile found earns this many words of sweeping. The two
  /// kernels are tied at four tiles per three words, but the last sweeps of a search find little,
  /// so the limit is lower. The rule ends the sweeps along a corridor, and in front of a wall.
  static constexpr int kWordsPerTile = 2;
  /// The most credit that productive sweeps can save up, in sweeps of the whole floor.
  static constexpr int kMaxSavedSweeps = 8;
  /// The pace rule: a search may take one sweep per kRowsPerSweep rows, and kMaxSweeps in all. An
  /// `open` floor takes a sweep per six or seven rows, and the two kernels are tied at about 190
  /// sweeps. So `open` floors are swept up to about N=800, and larger ones fall back to `bitboard`
  /// after a few sweeps.
  static constexpr int kRowsPerSweep = 4;
  static constexpr int kMaxSweeps = 128;
  /// The first sweeps do not count towards the pace.
  static constexpr int kFreeSweeps = 2;

  /// At the current pace the whole floor takes `sweeps / depth` sweeps. A sweep stops at the depth
  /// reached so far, so the work done grows as the square of the depth. Only the remaining work
  /// matters.
  [[nodiscard]] bool keeps_pace(float depth) const {
    return (sweeps_ - kFreeSweeps) * (1 - depth * depth) <= max_sweeps_ * depth;
  }

  int full_sweep_;  ///< in words, like the credit
  int max_sweeps_;
  int credit_ = full_sweep_;
  int sweeps_ = 0;
};

/// Returns false if the sweeps gave up, and left the floor unsolved.
bool solve_by_detours(std::size_t index, Floor floor, const core::Job& job, auto counters) {
  const std::optional<Axial> target = TargetFinder(floor).find();
  if (!target) return false;
  DetourSearch search(floor, job.scratch[kBlockSlot]);
  for (SweepBudget budget(floor.n, search.words());;) {
    const Sweep sweep = search.sweep();
    counters.visited(sweep.words / simd::kQuads);
    if (search.has_found(*target)) break;
    if (!budget.allows_another(sweep)) return false;
  }
  search.answer(*target, job.answers, index);
  return true;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Detours<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    if (!solve_by_detours(index, Floor(grid), job, counters))
      solve_hybrid(index, grid, job, counters);
  });
}

template struct Detours<simd::kIsa>;

}  // namespace gridbfs::tiles
