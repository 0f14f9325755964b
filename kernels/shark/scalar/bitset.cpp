// bitset: reset-buffer with one visited bit per cell, bit `cell % 64` of word `cell / 64`. There is
// an eighth as much to clear, and every move pays a shift and a mask for it.

#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

class ClearedBits : public MarksWithoutUndo {
 public:
  ClearedBits(const FlatBoard& board, core::Scratch& scratch, auto /*counters*/)
      : cells_(board.cells),
        words_(board.area / 64 + 1),
        seen_(scratch[kMarkSlot].reserve<std::uint64_t>(words_)) {}

  void begin(auto counters) {
    std::fill_n(seen_, words_, 0);
    counters.cleared(words_ * sizeof(std::uint64_t));
  }

  bool enter(int cell, int size) {
    std::uint64_t& word = seen_[cell >> 6];
    const std::uint64_t bit = std::uint64_t{1} << (cell & 63);
    if ((word & bit) != 0 || cells_[cell] > size) return false;
    word |= bit;
    return true;
  }

 private:
  const std::uint8_t* cells_;
  std::size_t words_;
  std::uint64_t* seen_;
};

}  // namespace

void solve_bitset(const core::Job& job) { solve_flat<ClearedBits>(job); }

}  // namespace gridbfs::shark
