// `detours` falls back to `bitboard` if its row sweeps give up, which would hide bugs in the
// sweeps. These tests therefore also check that the sweeps themselves found the answer.
#include <gtest/gtest.h>

#include "kernels/tiles/floor.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/spans.hpp"

namespace gridbfs::test {
namespace {

struct DetoursResult {
  std::vector<std::uint32_t> path;
  bool fell_back;
};

DetoursResult solve_by_detours(const core::OwnedGrid& floor, core::Isa isa) {
  core::GridList grids;
  grids.add(floor.view());
  core::Answers answers;
  answers.reset(1);
  core::Scratch scratch;
  const core::Kernel& kernel = *core::find_named(core::puzzle_named("tiles").kernels, "detours");
  kernel.builds[index_of(isa)]({grids.grids(), answers, scratch, nullptr});
  // The sweeps need one buffer, and `bitboard` needs more.
  const auto used = std::ranges::count_if(scratch, &core::Buffer::capacity);
  return {{answers[0].path.begin(), answers[0].path.end()}, used > 1};
}

/// Edits a floor of 1s. A position is a row, and a count of half tiles from the left edge.
class FloorBuilder {
 public:
  explicit FloorBuilder(int n) : floor_(floor_of("flat", n)) {}

  [[nodiscard]] const core::OwnedGrid& floor() const { return floor_; }
  [[nodiscard]] std::uint32_t label(int row, int half) const {
    return row * floor_.n - row / 2 + half / 2 + 1;
  }

  /// Gives a value to the tiles whose left halves lie between two corners.
  void fill(int top, int left, int bottom, int right, std::uint8_t value) {
    for (int row = top; row <= bottom; ++row) {
      const int last = std::min(right, 2 * floor_.n - 2 - row % 2);
      for (int half = left + (left + row) % 2; half <= last; half += 2)
        std::fill_n(&floor_.values[2 * std::size_t{label(row, half) - 1}], 2, value);
    }
  }

 private:
  core::OwnedGrid floor_;
};

void expect_path(const core::OwnedGrid& floor, const std::vector<std::uint32_t>& path) {
  for (const core::Isa isa : core::usable_isas()) {
    const DetoursResult outcome = solve_by_detours(floor, isa);
    EXPECT_FALSE(outcome.fell_back) << name_of(isa);
    ASSERT_EQ(outcome.path, path) << name_of(isa);
  }
}

/// Checks a floor that ends in a corridor, which starts at (row, half) and steps in every
/// direction. Above the corridor the floor is flat, so the shortest path with the lowest labels
/// runs along the top.
void expect_corridor(int n, int row, int half) {
  constexpr std::string_view kCorridor = "333147413336963";  // as on a keypad: 6 is right
  FloorBuilder builder(n);
  std::vector<std::uint32_t> path;
  for (int x = 0; x < half - row; x += 2) path.push_back(builder.label(0, x));
  for (int y = 0; y <= row; ++y) path.push_back(builder.label(y, half - row + y));
  builder.fill(row + 1, 0, n - 1, 2 * n, 2);
  const auto step = [&](int key) {
    row += 1 - (key - 1) / 3;
    half += (key % 3 == 0 ? 1 : -1) * (key == 4 || key == 6 ? 2 : 1);
    builder.fill(row, half, row, half, 1);
    path.push_back(builder.label(row, half));
  };
  for (const char key : kCorridor) step(key - '0');
  while (row < n - 1) step(3);
  while (half + 2 < 2 * n - 1) step(6);
  expect_path(builder.floor(), path);
}

TEST(Detours, EveryDirectionCrossesWordAndVectorBoundaries) {
  for (const int boundary : {64, 128, 256, 512}) {
    const int n = boundary + 40;
    for (int shift = -8; shift < 8; ++shift) {
      SCOPED_TRACE(std::to_string(boundary) + " and " + std::to_string(shift));
      expect_corridor(n, n - 14 + (shift & 1), 2 * boundary + shift);
    }
  }
}

TEST(Detours, MultiWordOpenFloorsMatchOracle) {
  for (const int n : {191, 256, 257, 322, 513}) {
    const KnownCase known(core::puzzle_named("tiles"), floor_of("open", n));
    expect_path(known.grid, known.route);
  }
}

TEST(Detours, FindsGoalBesideUnreachablePocketOfAnySize) {
  for (const int n : {80, 81}) {
    for (const int rows : {1, 2, 15, 16, 17, n - 1}) {
      for (const int tiles : {1, 2, 15, 16, 17, 64, n}) {
        FloorBuilder builder(n);
        builder.fill(n - rows, 2 * (n - tiles), n - 1, 2 * n, 2);
        const KnownCase known(core::puzzle_named("tiles"), builder.floor());
        for (const core::Isa isa : core::usable_isas()) {
          const DetoursResult outcome = solve_by_detours(known.grid, isa);
          ASSERT_EQ(outcome.path, known.route) << n << ": " << rows << " by " << tiles;
          EXPECT_TRUE(!outcome.fell_back || rows > 16 || tiles > 15) << rows << " by " << tiles;
        }
      }
    }
  }
}

// The pocket is open only at its far end, so the pocket search has to visit all of it.
TEST(Detours, PocketWithOpeningIsReachable) {
  for (const int rows : {3, 16, 17}) {
    for (const int tiles : {3, 9, 15, 70}) {
      constexpr int kSide = 90;
      FloorBuilder builder(kSide);
      const int top = kSide - rows - 1;
      const int left = 2 * (kSide - tiles - 1);
      builder.fill(top, left + 6, top, 2 * kSide, 2);
      builder.fill(top, left, kSide - 1, left + 1, 2);
      const KnownCase known(core::puzzle_named("tiles"), builder.floor());
      ASSERT_EQ(known.route.back(), tiles::tile_count(kSide));
      for (const core::Isa isa : core::usable_isas())
        EXPECT_EQ(solve_by_detours(known.grid, isa).path, known.route) << rows << " by " << tiles;
    }
  }
}

// A full sweep of this size takes 2,056 words.
TEST(Detours, FallsBackEarlyOnUnsuitableFloors) {
  const core::Puzzle& tiles = core::puzzle_named("tiles");
  for (const char* family : {"critical", "snake", "columns", "labyrinth", "thicket"}) {
    core::GridList grids;
    grids.add(floor_of(family, 500).view());
    for (const core::Isa isa : core::usable_isas()) {
      const auto visited = [&](std::string_view kernel) {
        core::Work work;
        core::Answers answers;
        core::Solver(*core::find_named(tiles.kernels, kernel), isa)
            .solve(grids.grids(), answers, &work);
        return work.visited;
      };
      const int words_in_vector = isa == core::Isa::neon ? 2 : 2 << index_of(isa);
      EXPECT_LT((visited("detours") - visited("bitboard")) * words_in_vector, 2056U) << family;
    }
  }
}

}  // namespace
}  // namespace gridbfs::test
