// multi-source: the search runs the other way, from every edible fish at once toward the shark. The
// fish are queued in reading order and a queue keeps that order within each level, so every cell is
// claimed by the first of its nearest fish: whichever fish claims the shark's cell is the meal, and
// there is no tie-break. The board is flat, visits are stamps, and a list of the edible fish saves
// scanning the board. A search still costs at least as much as there are fish.
#include <algorithm>

#include "kernels/shark/rungs.hpp"
#include "kernels/shark/stamps.hpp"

namespace gridbfs::shark {
namespace {

struct Scent {
  int cell;
  int fish;  ///< the cell that it came from
};

template <class Tally>
class ReverseSearch {
 public:
  ReverseSearch(const FlatBoard& board, core::Scratch& scratch, Tally tally)
      : board_(board),
        marks_(board, scratch, tally),
        queue_(scratch[kQueueSlot].reserve<Scent>(board.area)),
        fish_(scratch[kExtraSlot].reserve<int>(board.area)),
        tally_(tally) {}

  Meal operator()(int shark, int size) {
    tally_.search();
    update_fish(shark, size);
    marks_.begin(tally_);
    const std::array<int, 4> moves = board_.moves();
    const Scent* head = queue_;
    Scent* tail = queue_;
    for (const int* fish = fish_; fish != fish_end_; ++fish) {
      marks_.enter(*fish, size);
      *tail++ = {*fish, *fish};
    }
    for (int distance = 1; head != tail; ++distance) {
      for (const Scent* const level_end = tail; head != level_end; ++head) {
        tally_.visited(1);
        const Scent here = *head;
        for (const int move : moves) {
          const int next = here.cell + move;
          if (next == shark) return {here.fish, distance};
          if (marks_.enter(next, size)) *tail++ = {next, here.fish};
        }
      }
    }
    return {};
  }

 private:
  void update_fish(int last_meal, int size) {
    if (size == listed_size_) {
      int* const eaten = std::lower_bound(fish_, fish_end_, last_meal);
      fish_end_ = std::copy(eaten + 1, fish_end_, eaten);
      return;
    }
    listed_size_ = size;
    fish_end_ = fish_;
    for (int cell = 0; cell < board_.area; ++cell) {
      if (is_edible(board_.cells[cell], size)) *fish_end_++ = cell;
    }
  }

  const FlatBoard& board_;
  Stamps marks_;
  Scent* queue_;
  int* fish_;
  int* fish_end_ = nullptr;
  int listed_size_ = 0;
  Tally tally_;
};

}  // namespace

void solve_multi_source(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    FlatBoard board(grid, job.scratch);
    job.answers.set(index, hunt(board, ReverseSearch(board, job.scratch, tally)));
  });
}

}  // namespace gridbfs::shark
