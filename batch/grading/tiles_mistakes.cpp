// The known mistakes of tiles solutions.
#include <deque>

#include "batch/grading/mistakes.hpp"
#include "kernels/tiles/floor.hpp"

namespace gridbfs::batch::grading::tiles_model {
namespace {

using tiles::Floor;
using tiles::kDirections;

/// The permutations of the six directions.
constexpr int kOrders = 720;

enum class Flaw : std::uint8_t {
  last_tile_assumed,  ///< the variants differ in what they print when there is no path
  farthest_goal,      ///< ties go to the highest, the lowest, or the last dequeued in each order
  label_zero,         ///< variant 1 is right at N=1
  counts_halves,      ///< a variant for each order of the four directions
  never_up,
  never_left,
  depth_first,   ///< each order with recursion, then each with a stack that marks on push
  sixteen_bits,  ///< unsigned, or in variant 1 signed
};
using enum Flaw;

/// The search tree of a solver with one flaw. Its nodes are tiles, or for `counts_halves` their
/// halves.
class Search {
 public:
  Search(core::Grid grid, Flaw flaw, int variant)
      : floor_(grid), flaw_(flaw), nodes_per_tile_(flaw == counts_halves ? 2 : 1) {
    if (flaw == counts_halves) half_order_ = nth_permutation<4>(variant);
    if (flaw == depth_first) order_ = nth_permutation<kDirections>(variant % kOrders);
    if (flaw == farthest_goal) order_ = nth_permutation<kDirections>(std::max(variant - 2, 0));
    const bool marks_on_pop = flaw == depth_first && variant < kOrders;

    parent_.assign(static_cast<std::size_t>(floor_.tiles()) * nodes_per_tile_, kUnseen);
    parent_[0] = 0;
    std::vector<bool> done(parent_.size());
    for (std::deque<int> open{0}; !open.empty();) {
      const int node = flaw == depth_first ? open.back() : open.front();
      flaw == depth_first ? open.pop_back() : open.pop_front();
      if (done[node]) continue;
      done[node] = true;
      reached.push_back(node);
      for_each_neighbour(node, [&](int next) {
        if (marks_on_pop ? done[next] : parent_[next] != kUnseen) return;
        parent_[next] = node;
        open.push_back(next);
      });
    }
  }

  /// Returns the first node that was reached on the tile with the highest label.
  [[nodiscard]] int highest() const {
    return std::ranges::max(reached, {}, [&](int node) { return node / nodes_per_tile_; });
  }

  /// Returns the lowest and the highest of the nodes at the greatest distance.
  [[nodiscard]] std::ranges::minmax_result<int> farthest() const {
    std::vector<int> depth(parent_.size());
    for (const int node : reached) depth[node] = depth[parent_[node]] + 1;
    const auto first =
        std::ranges::find(reached, depth[reached.back()], [&](int node) { return depth[node]; });
    return std::ranges::minmax(std::span(first, reached.end()));
  }

  [[nodiscard]] Answer path_to(int node) const {
    std::vector<std::uint32_t> path;
    for (; path.empty() || path.back() != 1; node = parent_[node]) {
      const auto label = static_cast<std::uint32_t>(node / nodes_per_tile_ + 1);
      if (path.empty() || path.back() != label) path.push_back(label);
    }
    std::ranges::reverse(path);
    return {std::ssize(path), path};
  }

  std::vector<int> reached;  ///< in the order of the search

 private:
  static constexpr int kUnseen = -1;

  void for_each_neighbour(int node, auto step) const {
    using namespace tiles;
    const int tile = node / nodes_per_tile_;
    unsigned links = floor_.links_of(floor_.row_of(tile), tile);
    if (flaw_ == never_up) links &= ~kUpward;
    if (flaw_ == never_left) links &= ~link(kLeft);
    if (flaw_ != counts_halves) {
      for (const int direction : order_) {
        if ((links & link(direction)) != 0) step(tile + floor_.steps()[direction]);
      }
      return;
    }
    const int side = node % 2;
    const std::array<int, 4> directions{kUpLeft + side, kLeft, kRight, kDownLeft + side};
    for (const int k : half_order_) {
      if (directions[k] % 2 != side) {
        step(node ^ 1);
      } else if ((links & link(directions[k])) != 0) {
        step(static_cast<int>(floor_.facing_half(tile, directions[k])));
      }
    }
  }

  Floor floor_;
  Flaw flaw_;
  int nodes_per_tile_;
  std::array<int, kDirections> order_ = nth_permutation<kDirections>(0);
  std::array<int, 4> half_order_{};
  std::vector<int> parent_;
};

template <Flaw kFlaw>
Answer solve_with(core::Grid grid, int variant) {
  const Search search(grid, kFlaw, variant);
  if (kFlaw == farthest_goal && variant > 1) return search.path_to(search.reached.back());
  if (kFlaw == farthest_goal)
    return search.path_to(variant == 0 ? search.farthest().max : search.farthest().min);

  Answer answer = search.path_to(search.highest());
  const auto last = static_cast<std::uint32_t>(tiles::tile_count(grid.n));
  if (kFlaw == last_tile_assumed && answer.path.back() != last)
    return std::array<Answer, 6>{
        {{1, {last}}, {0, {last}}, {2, {1, last}}, {1, {1}}, {0, {}}, {-1, {}}}}[variant];
  if (kFlaw == label_zero && answer.value == 1 && (variant == 0 || grid.n > 1)) return {1, {0}};
  if (kFlaw == sixteen_bits) {
    answer.value = variant == 0 ? int{static_cast<std::uint16_t>(answer.value)}
                                : int{static_cast<std::int16_t>(answer.value)};
  }
  return answer;
}

constexpr auto kMistakes = std::to_array<Mistake>({
    {"last-tile-assumed", "the last tile is taken to be in reach", solve_with<last_tile_assumed>,
     6},
    {"farthest-goal", "the goal is the farthest or last-dequeued tile", solve_with<farthest_goal>,
     2 + kOrders},
    {"label-0", "label 0 when tile 1 is walled in", solve_with<label_zero>, 2},
    {"counts-halves", "half tiles are counted, not tiles", solve_with<counts_halves>, 24},
    {"never-up", "no steps upward", solve_with<never_up>},
    {"never-left", "no steps to the left", solve_with<never_left>},
    {"depth-first", "depth first", solve_with<depth_first>, 2 * kOrders},
    {"16-bit-distances", "distances kept in 16 bits", solve_with<sixteen_bits>, 2},
});

}  // namespace

std::span<const Mistake> mistakes() { return kMistakes; }

}  // namespace gridbfs::batch::grading::tiles_model
