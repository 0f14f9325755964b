// The memory in which cases are solved, and the results as the rest of a run sees them.
#pragma once

#include <mutex>

#include "batch/parallel/budget.hpp"
#include "kernels/catalog/catalog.hpp"

namespace gridbfs::batch {

/// What is wanted of a case beyond its answer.
struct Wanted {
  bool path = false;
  bool route = false;
};

/// Consecutive cases of one file, with their results. It points into a workspace.
struct SolvedCases {
  [[nodiscard]] std::size_t size() const { return grids.size(); }
  [[nodiscard]] core::AnswerView answer(std::size_t k) const {
    return (*answers)[first_answer + k];
  }
  [[nodiscard]] std::span<const std::uint32_t> route(std::size_t k) const {
    return (*routes)[first_answer + k].path;
  }
  [[nodiscard]] bool ends_file(std::size_t k) const { return is_last && k + 1 == size(); }

  const core::Puzzle* puzzle = nullptr;
  std::span<const core::Grid> grids;
  const core::Answers* answers = nullptr;
  const core::Answers* routes = nullptr;
  std::size_t first_answer = 0;
  std::size_t first_number = 1;  ///< counted from 1 in the file
  bool is_last = true;           ///< no case of the file follows
};

/// The memory for some cases, from their values to their answers. It only grows.
class Workspace {
 public:
  explicit Workspace(const core::Selection& selection);

  /// Gives `cases` that span and its results. They last until the next span of its puzzle is
  /// solved.
  void solve(std::span<const core::Grid> span, Wanted wanted, SolvedCases& cases);

  [[nodiscard]] std::size_t bytes() const;

  core::GridList grids;

 private:
  struct ForPuzzle {
    core::Solver solver;
    core::Answers answers{};
    core::Answers routes{};
  };

  std::vector<ForPuzzle> puzzles_;
  core::Isa isa_;
};

/// Lends workspaces to any thread. Those that come back are kept for as long as the budget has room
/// for them, since touching fresh memory costs about as much as solving in it.
class Workspaces {
  struct TakeBack {
    void operator()(Workspace* space) const { lender->take_back(space); }

    Workspaces* lender;
  };

 public:
  using Lease = std::unique_ptr<Workspace, TakeBack>;

  Workspaces(const core::Selection& selection, Budget& budget, std::size_t spare_bytes);

  /// The borrower must hold a share of the budget of that many bytes.
  Lease borrow(std::size_t bytes);

 private:
  void take_back(Workspace* space);
  std::unique_ptr<Workspace> take_idle();

  const core::Selection& selection_;
  Budget& budget_;
  std::size_t spare_bytes_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Workspace>> idle_;  ///< the last one is the warmest
  std::size_t lent_ = 0;
};

}  // namespace gridbfs::batch
