#pragma once

#include <algorithm>
#include <cstdint>

#include "kernels/shark/flat_board.hpp"

namespace gridbfs::shark {

/// Visit marks that need no clearing: a cell is marked if it holds the number of the current
/// search. A board has fewer searches than cells, so 32 bits never wrap.
class Stamps {
 public:
  Stamps(const FlatBoard& board, core::Scratch& scratch, auto tally)
      : cells_(board.cells), stamps_(scratch[kMarkSlot].reserve<std::uint32_t>(board.area)) {
    std::fill_n(stamps_, board.area, 0);
    tally.cleared(board.area * sizeof(std::uint32_t));
  }

  void begin(auto /*tally*/) { ++epoch_; }

  bool enter(int cell, int size) {
    if (stamps_[cell] == epoch_ || cells_[cell] > size) return false;
    stamps_[cell] = epoch_;
    return true;
  }

 private:
  const std::uint8_t* cells_;
  std::uint32_t* stamps_;
  std::uint32_t epoch_ = 0;
};

}  // namespace gridbfs::shark
