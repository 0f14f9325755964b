#include "kernels/tiles/link_plan.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gridbfs::tiles {

void LinkPlan::join(int tile, int direction) {
  links_[tile] |= link(direction);
  links_[tile + floor_.steps()[direction]] |= link(opposite(direction));
}

core::Draft LinkPlan::lay(core::Random& random) const {
  std::array<std::uint8_t, 6> palette{1, 2, 3, 4, 5, 6};
  for (int k = 5; k > 0; --k) std::swap(palette[k], palette[random.below(k + 1)]);

  constexpr std::uint8_t kInGroup = 7;
  std::vector<std::uint8_t> values(2 * links_.size());
  std::vector<int> group;
  // Collects the group of a half that has no value. Returns the values around it, a bit each.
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
  for (const std::size_t least : {4, 1}) {
    for (int half = 0; half < std::ssize(values); ++half) {
      if (values[half] != 0) continue;
      const unsigned around = collect(half);
      const int lowest_free = std::min(std::countr_one(around | 1), 6);
      for (const int member : group) values[member] = group.size() >= least ? lowest_free : 0;
    }
  }
  for (std::uint8_t& value : values) value = palette[value - 1];
  return {floor_.n, std::move(values)};
}

}  // namespace gridbfs::tiles
