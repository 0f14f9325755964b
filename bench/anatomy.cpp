// Where copy-map's time goes. For as many searches as it makes on the feast boards, `allocate`
// makes and frees only its containers, and `copy` only copies its rows, into ones that exist. What
// is left of copy-map's time is the search.
#include <array>
#include <queue>
#include <vector>

#include <fmt/format.h>

#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

using Map = std::vector<std::vector<int>>;
using Visit = std::array<int, 3>;

void allocate(const Map& map, Map& /*copy*/) {
  std::queue<Visit> queue;
  Map rows(map.size());
  for (std::vector<int>& row : rows) row.reserve(map.size());
  std::vector<Visit> nearest(1);
  benchmark::DoNotOptimize(queue);
  benchmark::DoNotOptimize(rows.data());
  benchmark::DoNotOptimize(nearest.data());
  benchmark::ClobberMemory();
}

void copy(const Map& map, Map& to) {
  for (std::size_t row = 0; row < map.size(); ++row) std::ranges::copy(map[row], to[row].begin());
  benchmark::ClobberMemory();
}

void replay(benchmark::State& state, int n, void (*part)(const Map&, Map&)) {
  const core::Puzzle& puzzle = core::puzzle_named("shark");
  const core::GridList& grids = cases_of(puzzle, *core::find_named(puzzle.families, "feast"), n);
  // epoch makes the same searches, but for the last, empty-handed one of a board that it clears.
  core::Work work;
  core::Answers answers;
  core::Solver(*core::find_named(puzzle.kernels, "epoch"), core::choose_isa())
      .solve(grids.grids(), answers, &work);
  const std::uint64_t searches = work.searches + grids.size();

  const Map map(n + 1, std::vector<int>(n + 1, 1));
  Map to = map;
  for ([[maybe_unused]] auto iteration : state) part(map, to);
  state.counters["cases"] = static_cast<double>(grids.size()) / static_cast<double>(searches);
}

}  // namespace

void register_anatomy() {
  for (const int n : {4, 8, 16, 20, 32, 64, 128, 256}) {
    const auto name = [n](const char* part) {
      return fmt::format("anatomy/shark/feast/{}/{}", n, part);
    };
    benchmark::RegisterBenchmark(name("allocate").c_str(), replay, n, allocate);
    benchmark::RegisterBenchmark(name("copy").c_str(), replay, n, copy);
  }
}

}  // namespace gridbfs::bench
