// Generates tiles inputs: the families, and smaller floors cropped from a given one. Stored
// datasets are identified by their seed, so a family's bytes must never change.
#include <bit>
#include <cassert>

#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

using core::OwnedGrid;
using core::Random;

constexpr int row_length(int n, int row) { return n - row % 2; }

/// Builds a floor in reading order from `value(row, half)`, where `half` counts within the row.
OwnedGrid build_floor(int n, auto value) {
  OwnedGrid floor{n, {}};
  floor.values.reserve(2 * static_cast<std::size_t>(tile_count(n)));
  for (int row = 0; row < n; ++row) {
    for (int half = 0; half < 2 * row_length(n, row); ++half) {
      floor.values.push_back(static_cast<std::uint8_t>(value(row, half)));
    }
  }
  return floor;
}

OwnedGrid random_floor(int n, Random& random) {
  return build_floor(n, [&](int /*row*/, int /*half*/) { return random.value(1, 6); });
}

/// Fills the top left corner with equal tiles, so that the search survives its first steps.
OwnedGrid with_open_corner(int n, auto draw) {
  constexpr int kCorner = 8;
  return build_floor(
      n, [&](int row, int half) { return row < kCorner && half < 2 * kCorner ? 1 : draw(); });
}

template <int kHighest>
OwnedGrid percolating(int n, Random& random) {
  return with_open_corner(n, [&] { return random.value(1, kHighest); });
}

OwnedGrid thicket(int n, Random& random) {
  return with_open_corner(n, [&] {
    const int percent = random.below(100);
    return 1 + (percent >= 52 ? 1 : 0) + (percent >= 82 ? 1 : 0);
  });
}

OwnedGrid flat(int n, Random& /*random*/) {
  return build_floor(n, [](int /*row*/, int /*half*/) { return 1; });
}

/// Any three consecutive rows have different values. A short row's two outer halves touch nothing
/// in their own row, so they can take the values of the rows above and below, and become the row's
/// only entrance and exit.
OwnedGrid snake(int n, Random& random) {
  std::vector<int> colour;
  while (std::ssize(colour) <= n) {
    const int next = random.value(1, 6);
    const auto recent = colour.end() - std::min<std::ptrdiff_t>(std::ssize(colour), 2);
    if (std::find(recent, colour.end(), next) == colour.end()) colour.push_back(next);
  }
  return build_floor(n, [&](int row, int half) {
    if (row % 2 == 1 && half == 0) return colour[row + 1];
    if (row % 2 == 1 && half == 2 * n - 3) return colour[row - 1];
    return colour[row];
  });
}

/// Builds a floor with a given set of links, by greedy graph colouring. The halves that must match
/// form groups (connected components), and each group gets a value that no adjacent group has. So
/// no other link arises, unless the given links form a ring of halves with a single gap, which an
/// acyclic plan never does.
class LinkPlan {
 public:
  explicit LinkPlan(int n) : floor_({n, {}}), links_(floor_.tiles()) {}

  /// Returns the geometry only: the floor has no values.
  [[nodiscard]] const Floor& floor() const { return floor_; }
  [[nodiscard]] bool is_joined(int tile) const { return links_[tile] != 0; }
  void join(int tile, int direction);

  [[nodiscard]] OwnedGrid build_floor(Random& random) const;

 private:
  Floor floor_;
  std::vector<Links> links_;
};

void LinkPlan::join(int tile, int direction) {
  assert((floor_.neighbours_of(floor_.row_of(tile), tile) & link(direction)) != 0);
  links_[tile] |= link(direction);
  links_[tile + floor_.steps()[direction]] |= link(opposite(direction));
}

OwnedGrid LinkPlan::build_floor(Random& random) const {
  std::array<std::uint8_t, 6> palette{1, 2, 3, 4, 5, 6};
  for (int k = 5; k > 0; --k) std::swap(palette[k], palette[random.below(k + 1)]);

  constexpr std::uint8_t kInGroup = 7;
  std::vector<std::uint8_t> values(2 * links_.size());
  std::vector<int> group;
  // Flood-fills the group of a half that has no value. Returns a bit mask of the adjacent values.
  const auto collect = [&](int first) {
    unsigned around = 0;
    group.assign(1, first);
    values[first] = kInGroup;
    for (std::size_t k = 0; k < group.size(); ++k) {
      const int tile = group[k] / 2;
      const Links neighbours = floor_.neighbours_of(floor_.row_of(tile), tile);
      for (int direction = group[k] % 2; direction < kDirections; direction += 2) {
        if ((neighbours & link(direction)) == 0) continue;
        const auto facing = static_cast<int>(floor_.facing_half(tile, direction));
        around |= 1U << values[facing];
        if ((links_[tile] & link(direction)) == 0 || values[facing] != 0) continue;
        values[facing] = kInGroup;
        group.push_back(facing);
      }
    }
    return around;
  };

  // A group of k halves touches at most k + 2 others, so up to three halves always find a value.
  // The larger groups choose first, while few of those around them have one.
  for (const std::size_t min_size : {4, 1}) {
    for (int half = 0; half < std::ssize(values); ++half) {
      if (values[half] != 0) continue;
      const unsigned around = collect(half);
      const int lowest_free = std::min(std::countr_one(around | 1), 6);
      for (const int member : group) values[member] = group.size() >= min_size ? lowest_free : 0;
    }
  }
  for (std::uint8_t& value : values) value = palette[value - 1];
  return {floor_.n, std::move(values)};
}

/// Column k is the k-th tile of every row, so it zigzags. The long rows' last tiles are in no
/// column.
OwnedGrid columns(int n, Random& random) {
  LinkPlan plan(n);
  for (int k = 0; k + 1 < n; ++k) {
    for (int row = 0; row + 1 < n; ++row) {
      plan.join(plan.floor().row_begin(row) + k, row % 2 == 0 ? kDownRight : kDownLeft);
    }
    const int turn = k % 2 == 0 ? n - 1 : 0;
    if (k + 1 < row_length(n, turn)) plan.join(plan.floor().row_begin(turn) + k, kRight);
  }
  return plan.build_floor(random);
}

/// A spanning tree, by randomized depth-first search.
OwnedGrid labyrinth(int n, Random& random) {
  LinkPlan plan(n);
  const Floor& floor = plan.floor();
  for (std::vector<int> stack{0}; !stack.empty();) {
    const int tile = stack.back();
    const Links neighbours = floor.neighbours_of(floor.row_of(tile), tile);
    std::array<int, kDirections> candidates{};
    int count = 0;
    for (int direction = 0; direction < kDirections; ++direction) {
      if ((neighbours & link(direction)) == 0) continue;
      if (!plan.is_joined(tile + floor.steps()[direction])) candidates[count++] = direction;
    }
    if (count == 0) {
      stack.pop_back();
      continue;
    }
    const int direction = candidates[random.below(count)];
    plan.join(tile, direction);
    stack.push_back(tile + floor.steps()[direction]);
  }
  return plan.build_floor(random);
}

/// Picks a random base shape, a noise rate, and a row from which there is only noise. The shape is
/// all 1s for short and medium paths, and a labyrinth or a snake for long ones.
OwnedGrid mixed(int n, Random& random) {
  constexpr std::array kShapes{flat, flat, labyrinth, snake};
  constexpr int kScale = 1000;
  const int shape = random.below(static_cast<int>(kShapes.size()));
  const OwnedGrid base = kShapes[shape](n, random);
  // A single corridor would end at its first broken link, so it gets no noise.
  const int noise = shape < 2 ? random.below(kScale * 6 / 10) : 0;
  const int rows = 1 + random.below(n + n / 2);
  auto value = base.values.begin();
  return build_floor(n, [&](int row, int /*half*/) {
    const std::uint8_t own = *value++;
    return row >= rows || random.below(kScale) < noise ? random.value(1, 6) : own;
  });
}

constexpr auto kFamilies = std::to_array<core::Family>({
    {"random", "values 1 to 6: the search reaches about one tile", random_floor},
    {"critical", "values 1 to 3: the search dies out after some hundred tiles", percolating<3>},
    {"open", "values 1 and 2: the search reaches nearly everything", percolating<2>},
    {"flat", "all values 1: the most ties", flat},
    {"snake", "rows joined at alternating ends: the path holds nearly every tile", snake},
    {"columns", "one corridor that runs down and up the floor", columns},
    {"labyrinth", "a random depth-first spanning tree: many thin frontiers", labyrinth},
    {"thicket", "52% ones, 30% twos, 18% threes: ragged, yet mostly in reach", thicket},
    {"mixed", "shape and densities drawn anew for each case: paths of every length", mixed},
});

}  // namespace

std::span<const core::Family> families() { return kFamilies; }

std::vector<OwnedGrid> crops(core::Grid grid) {
  const Floor floor(grid);
  std::vector<int> sides{1, 2, 3, 4, grid.n / 2, grid.n - 2, grid.n - 1};
  std::erase_if(sides, [&](int n) { return n < 1 || n >= grid.n; });
  std::ranges::sort(sides);
  sides.erase(std::ranges::unique(sides).begin(), sides.end());

  std::vector<OwnedGrid> smaller;
  for (const int n : sides) {
    const int spare = grid.n - n;
    for (const int top : {0, spare & ~1}) {  // a floor starts with a long row
      for (const int left : {0, spare}) {
        OwnedGrid part = build_floor(n, [&](int row, int half) {
          return floor.halves[2 * (floor.row_begin(top + row) + left) + half];
        });
        if (std::ranges::find(smaller, part) == smaller.end()) smaller.push_back(std::move(part));
      }
    }
  }
  return smaller;
}

}  // namespace gridbfs::tiles
