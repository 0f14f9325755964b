// The threads and the memory of a run, and the streaming of one file's cases through them.
#pragma once

#include <mutex>

#include "batch/dataset/loader.hpp"
#include "batch/run/runner.hpp"
#include "batch/system/pool.hpp"

namespace gridbfs::batch {

/// What is wanted of a case beyond its answer.
struct Wanted {
  bool path = false;
  bool route = false;
};

/// The memory for some cases, from their values to their answers. It only grows.
struct Workspace {
  explicit Workspace(const core::Selection& selection)
      : solvers(selection.solvers()),
        answers(solvers.size()),
        routes(solvers.size()),
        isa(selection.isa()) {}

  void solve(const core::Puzzle& puzzle, std::span<const core::Grid> span, Wanted wanted);
  /// These return the results for the k-th grid of the puzzle's last span.
  [[nodiscard]] core::AnswerView answer(const core::Puzzle& puzzle, std::size_t k) const {
    return answers[index_of(puzzle)][k];
  }
  [[nodiscard]] std::span<const std::uint32_t> route(const core::Puzzle& puzzle,
                                                     std::size_t k) const {
    return (puzzle.route_finder != nullptr ? routes : answers)[index_of(puzzle)][k].path;
  }
  [[nodiscard]] std::size_t bytes() const;

  core::GridList grids;
  std::vector<core::Solver> solvers;  ///< one for each puzzle, like the next two
  std::vector<core::Answers> answers;
  std::vector<core::Answers> routes;
  core::Isa isa;
};

class Engine {
  struct Return {
    void operator()(Workspace* space) const { engine->take_back(space, promised); }

    Engine* engine;
    std::size_t promised;
  };

 public:
  using Lease = std::unique_ptr<Workspace, Return>;

  /// Consecutive cases of one file, and then their answers.
  struct Piece {
    [[nodiscard]] std::span<const core::Grid> grids() const { return space->grids.grids(); }
    [[nodiscard]] core::AnswerView answer(std::size_t k) const { return space->answer(*puzzle, k); }

    Lease space;
    const core::Puzzle* puzzle = nullptr;
    std::size_t first_number = 1;  ///< counted from 1 in the file
    bool is_last = false;
    std::size_t bytes = 0;          ///< that were read for it
    std::size_t warning_count = 0;  ///< in the file so far
    std::vector<Warning> warnings;  ///< of the whole file, with its last piece
    std::optional<Refusal> refusal;
    Rows rows;  ///< for a batch to fill
  };
  using Step = Ordered<Piece>::Step;

  /// Throws std::invalid_argument.
  explicit Engine(const BatchOptions& options);

  /// Solves a file on all threads in bounded memory. A worker solves each piece and calls `then` on
  /// it, if that is given, and the caller `take`s the pieces in order. Unless the file
  /// `is_checked`, that is done first. Returns why it was refused, if it was.
  std::optional<Refusal> stream(const std::string& path, Wanted wanted, const Step& take,
                                const Step& then = {}, bool is_checked = false);

  /// Returns the memory that solving this many values takes: 1 byte for the value itself, 2 for the
  /// path, and under 2 for the search.
  static std::size_t bytes_for(std::size_t values) { return 5 * values; }
  /// Lends a workspace to any thread, and frees as many idle ones as the budget asks.
  Lease borrow(std::size_t bytes);

  [[nodiscard]] bool is_stopped() const { return stop_ != nullptr && *stop_; }

  const core::Selection selection;
  Pool pool;
  Budget budget;  ///< 512 MB, or half of a lower limit on the address space

 private:
  void take_back(Workspace* space, std::size_t promised);

  const std::atomic<bool>* stop_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;  ///< the last one is the warmest
  std::size_t lent_ = 0;
  std::size_t held_bytes_ = 0;  ///< lent or idle
};

}  // namespace gridbfs::batch
