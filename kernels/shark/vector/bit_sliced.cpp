// bit-sliced: `checkerboard`, with bit slicing for long endgames: one board per *bit*, and one
// vector per cell. After 20 meals every fish is edible and none blocks the shark, so the cells
// within d moves are a diamond: a band of rising diagonals (u = x + y) crossed with a band of
// falling ones (v = x - y). There is no frontier to keep, only the two bands.
//
//     . . x . .       rising[u]: a bit for each board whose band holds diagonal u
//     . x . x .       falling[v]: the same for diagonal v
//     x . S . x       fish[cell]: a bit for each board that has a fish there
//     . x . x .
//
//   each second, for all boards at once:
//     widen both bands by a diagonal on each side
//     for each cell of this second's colour, in row-major order:
//       meal = rising[u] & falling[v] & fish[cell] & ~fed;  fed |= meal;  fish[cell] ^= meal
//     a board that was fed narrows its bands to the diagonals of its meal
//
// Bit slicing is faster only for a vector nearly full of crowded boards. Other endgames stay in the
// lanes.

#include "kernels/shark/checkerboard.hpp"

namespace gridbfs::shark {
namespace {

using simd::Halves;

/// A bit for each board.
using Slice = simd::HalfArray;
constexpr int kBoards = 8 * sizeof(Slice);

/// A step costs the same however few of the bits are boards, and beats the lanes from this many
/// boards on.
constexpr int kBreakEvenBoards = kBoards * 3 / 4;
/// On a smaller board the handover costs more than it saves, and a larger one's slices outgrow the
/// L1 cache.
constexpr int kMinSlicedSide = 12;
constexpr int kMaxSlicedSide = 24;

void set_bit(Slice& slice, int board) { slice.lane[board / 16] |= 1U << board % 16; }
int bit_of(const Slice& slice, int board) { return slice.lane[board / 16] >> board % 16 & 1; }

/// The boards that ate in a second. Stores are the bottleneck, so a step records the diagonals only
/// for each pair of cells, and `later` has the boards whose meal was the second of the pair.
struct Fed {
  Halves all;
  Halves later;
};

/// The boards' bands along one axis. A second uses only every other diagonal.
struct Bands {
  void widen(int n, int colour, Fed fed) {
    Halves before(0);
    Halves carried(0);
    for (int k = 2 - colour; k <= 2 * n + 2; k += 2) {
      const Halves noted = meal[k].get();
      const Halves start =
          simd::without(within[k].get(), fed.all) | simd::without(noted, fed.later) | carried;
      carried = noted & fed.later;
      meal[k].set(Halves(0));
      within[k - 1].set(before | start);
      before = start;
    }
  }

  // Diagonal d is at d + 2. A row of an odd number of cells of a colour is read one past its end.
  std::array<Slice, 2 * kMaxSlicedSide + 5> within{};
  std::array<Slice, 2 * kMaxSlicedSide + 5> meal{};
};

template <class Counters>
class SlicedEndgames {
 public:
  SlicedEndgames(const core::Job& job, Counters counters)
      : job_(job), games_(job.scratch[0].reserve<Endgame>(kBoards)), counters_(counters) {}

  /// Returns whether to offer endgames of side `n`. The answer is no if too few games reach their
  /// endgame to fill the slices.
  [[nodiscard]] bool wants(int n, std::size_t games_ended_in_lanes) const {
    return n >= kMinSlicedSide && n <= kMaxSlicedSide && !is_closed_ &&
           4 * games_ended_in_lanes <= taken_ + simd::kHalves;
  }

  /// Accepts only crowded boards: a game's length is about its number of fish, so their games end
  /// at about the same time.
  bool take(const Endgame& game) {
    int fish = 0;
    for (int k = 0; k < 2 * game.n; k += 4) {
      std::uint64_t rows = 0;
      std::memcpy(&rows, &game.fish[k], sizeof rows);
      fish += std::popcount(rows);
    }
    if (2 * fish < game.n * game.n) return false;
    if (count_ == kBoards && !play_if_worthwhile()) return false;
    ++taken_;
    games_[count_++] = game;
    fish_ += fish;
    n_ = std::max(n_, game.n + game.n % 2);
    return true;
  }

  /// Returns the buffered games to the lanes, once the remaining games are too few to fill the
  /// slices.
  std::span<const Endgame> give_back(std::size_t games_to_come) {
    is_closed_ = is_closed_ || count_ + games_to_come < kBreakEvenBoards;
    return {games_, is_closed_ ? std::exchange(count_, 0) : std::size_t{0}};
  }

  void close() {
    play_if_worthwhile();
    is_closed_ = true;
  }

 private:
  /// Returns the number of slices in a half row, rounded up to even.
  [[nodiscard]] int width() const { return (n_ + 3) / 4 * 2; }

  bool play_if_worthwhile() {
    if (count_ == 0 || fish_ < kBreakEvenBoards * (n_ * n_ - 20)) return false;
    play();
    count_ = fish_ = n_ = 0;
    return true;
  }

  /// Transposes the games' half rows into a slice for each cell, in the same order.
  Slice* slice_fish() {
    const int width = this->width();
    Slice* const cells = job_.scratch[1].template reserve<Slice>(2 * n_ * width);
    std::array<std::uint16_t, kBoards + 1> words{};
    for (int k = 0; k < 2 * n_; ++k) {
      for (int board = 0; board < count_; ++board) words[board] = games_[board].fish[k];
      for (int first = 0; first < kBoards; first += simd::kBytes) {
        const auto* const bytes = reinterpret_cast<const std::uint8_t*>(&words[first]);
        const simd::Bytes low = simd::even_bytes(bytes);
        const simd::Bytes high = simd::even_bytes(bytes + 1);
        for (int x = 0; x < width; ++x) {
          const simd::Bytes bit(1U << x % 8);
          const std::uint64_t boards = simd::mask_of(((x < 8 ? low : high) & bit) == bit);
          std::memcpy(&cells[k * width + x].lane[first / 16], &boards, simd::kBytes / 8);
        }
      }
    }
    return cells;
  }

  Fed step(Slice* fish, int colour, Bands& rising, Bands& falling) {
    const int n = n_;
    const int width = this->width();
    counters_.visited(static_cast<std::size_t>(n) * width * simd::kHalves);
    Fed fed{Halves(0), Halves(0)};
    for (int y = 0; y < n; ++y) {
      const int first = (y + colour) % 2;
      std::ptrdiff_t u = 2 + first + y;
      std::ptrdiff_t v = 2 + first + n - y;
      const auto eat = [&](Slice& cell, int across) {
        const Halves here = cell.get();
        const Halves hits =
            rising.within[u + across].get() & falling.within[v + across].get() & here;
        const Halves meal = simd::without(hits, fed.all);
        fed.all |= hits;
        cell.set(here ^ meal);
        return meal;
      };
      Slice* cell = fish + (2 * y + colour) * width;
      for (const Slice* const end = cell + width; cell != end; cell += 2, u += 4, v += 4) {
        const Halves earlier = eat(cell[0], 0);
        const Halves later = eat(cell[1], 2);
        fed.later |= later;
        rising.meal[u].set(rising.meal[u].get() | (earlier | later));
        falling.meal[v].set(falling.meal[v].get() | (earlier | later));
      }
    }
    return fed;
  }

  void play() {
    Slice* const fish = slice_fish();
    Bands rising;
    Bands falling;
    for (int board = 0; board < count_; ++board) {
      const auto [half_row, bit] = games_[board].shark;
      const int y = half_row / 2;
      const int x = 2 * bit + (y + half_row) % 2;
      set_bit(rising.meal[2 + y + x], board);
      set_bit(falling.meal[2 + n_ - y + x], board);
    }

    std::array<Slice, 16> last_meal{};  // the time of the last meal, one slice per bit
    const auto has_fish = [](const Slice& cell) { return simd::nonzero_lanes(cell.get()) != 0; };
    Fed fed{Halves(0), Halves(0)};
    for (int clock = 1;; ++clock) {
      rising.widen(n_, 1 - clock % 2, fed);
      falling.widen(n_, 1 - clock % 2, fed);
      fed = step(fish, clock % 2, rising, falling);
      for (int digit = 0; clock >> digit != 0; ++digit) {
        last_meal[digit].set(simd::without(last_meal[digit].get(), fed.all) |
                             (fed.all & Halves(-(clock >> digit & 1))));
      }
      if (simd::nonzero_lanes(fed.all) == 0 &&
          std::none_of(fish, fish + 2 * n_ * width(), has_fish))
        break;
    }

    for (int board = 0; board < count_; ++board) {
      const Endgame& game = games_[board];
      int seconds = game.seconds - game.shark.half_row % 2;  // less the wait for its colour
      for (int digit = 0; digit < std::ssize(last_meal); ++digit) {
        seconds += bit_of(last_meal[digit], board) << digit;
      }
      job_.answers.set(game.index, seconds);
    }
  }

  const core::Job& job_;
  Endgame* games_;
  std::size_t taken_ = 0;
  int count_ = 0;
  int fish_ = 0;
  int n_ = 0;               ///< of the largest game, made even
  bool is_closed_ = false;  ///< no more games are accepted
  Counters counters_;
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void BitSliced<isa>::run(const core::Job& job) {
  core::with_counters(job, [&](auto counters) {
    SlicedEndgames endgames(job, counters);
    CheckerLanes lanes(job, counters, endgames);
    lanes.play();
    endgames.close();
    lanes.play();
  });
}

template struct BitSliced<simd::kIsa>;

}  // namespace gridbfs::shark
