#include "batch/engine/resources.hpp"

namespace gridbfs::batch {

Workspace::Workspace(const core::Selection& selection) : isa_(selection.isa()) {
  for (core::Solver& solver : selection.solvers()) puzzles_.push_back({std::move(solver)});
}

void Workspace::solve(std::span<const core::Grid> span, WantedResults wanted, SolvedCases& cases) {
  const core::Puzzle& puzzle = *cases.puzzle;
  PuzzleState& state = puzzles_[index_of(puzzle)];
  state.answers.want_paths(wanted.path || wanted.route);
  state.solver.solve(span, state.answers);
  cases.grids = span;
  cases.answers = &state.answers;
  cases.routes = &state.answers;
  if (!wanted.route || puzzle.route_finder == nullptr) return;
  core::Solver(*puzzle.route_finder, isa_).solve(span, state.routes);
  cases.routes = &state.routes;
}

std::size_t Workspace::bytes() const {
  std::size_t total = grids.capacity();
  for (const PuzzleState& state : puzzles_)
    total += state.solver.scratch_bytes() + state.answers.capacity() + state.routes.capacity();
  return total;
}

WorkspacePool::WorkspacePool(const core::Selection& selection, Budget& budget,
                             std::size_t spare_bytes)
    : selection_(selection), budget_(budget), spare_bytes_(spare_bytes) {
  budget.evict = [this](std::size_t reserved) {
    const std::lock_guard lock(mutex_);
    // The new reservation is about to borrow a workspace, so that much of the cache may stay.
    while (budget_.cached > reserved && !budget_.has_room(budget_.cached)) take_idle();
  };
}

WorkspacePool::Lease WorkspacePool::borrow(std::size_t bytes) {
  // The budget counts what was asked for, so a far larger workspace is freed and not lent.
  const std::size_t largest = bytes + bytes / 2 + spare_bytes_;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Workspace> workspace;
  while (!workspace && !idle_.empty()) {
    workspace = take_idle();
    if (workspace->bytes() > largest) workspace.reset();
  }
  if (!workspace) workspace = std::make_unique<Workspace>(selection_);
  idle_.reserve(idle_.size() + lent_ + 1);  // So taking one back cannot fail.
  ++lent_;
  return {workspace.release(), {this}};
}

void WorkspacePool::take_back(Workspace* workspace) {
  workspace->grids.truncate(0);
  const std::lock_guard lock(mutex_);
  --lent_;
  idle_.emplace_back(workspace);
  budget_.cached += workspace->bytes();
}

std::unique_ptr<Workspace> WorkspacePool::take_idle() {
  std::unique_ptr<Workspace> workspace = std::move(idle_.back());
  idle_.pop_back();
  budget_.cached -= workspace->bytes();
  return workspace;
}

}  // namespace gridbfs::batch
