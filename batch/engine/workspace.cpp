#include "batch/engine/workspace.hpp"

namespace gridbfs::batch {

Workspace::Workspace(const core::Selection& selection) : isa_(selection.isa()) {
  for (core::Solver& solver : selection.solvers()) puzzles_.push_back({std::move(solver)});
}

void Workspace::solve(std::span<const core::Grid> span, Wanted wanted, SolvedCases& cases) {
  const core::Puzzle& puzzle = *cases.puzzle;
  ForPuzzle& own = puzzles_[index_of(puzzle)];
  own.answers.want_paths(wanted.path || wanted.route);
  own.solver.solve(span, own.answers);
  cases.grids = span;
  cases.answers = &own.answers;
  cases.routes = &own.answers;
  if (!wanted.route || puzzle.route_finder == nullptr) return;
  core::Solver(*puzzle.route_finder, isa_).solve(span, own.routes);
  cases.routes = &own.routes;
}

std::size_t Workspace::bytes() const {
  std::size_t total = grids.capacity();
  for (const ForPuzzle& one : puzzles_)
    total += one.solver.scratch_bytes() + one.answers.capacity() + one.routes.capacity();
  return total;
}

Workspaces::Workspaces(const core::Selection& selection, Budget& budget, std::size_t spare_bytes)
    : selection_(selection), budget_(budget), spare_bytes_(spare_bytes) {
  budget.evict = [this] {
    const std::lock_guard lock(mutex_);
    while (!idle_.empty() && !budget_.has_room(budget_.cached)) take_idle();
  };
}

Workspaces::Lease Workspaces::borrow(std::size_t bytes) {
  // The budget counts what was asked for, so a far larger workspace is freed and not lent.
  const std::size_t largest = bytes + bytes / 2 + spare_bytes_;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Workspace> space;
  while (!space && !idle_.empty()) {
    space = take_idle();
    if (space->bytes() > largest) space.reset();
  }
  if (!space) space = std::make_unique<Workspace>(selection_);
  idle_.reserve(idle_.size() + lent_ + 1);  // So taking one back cannot fail.
  ++lent_;
  return {space.release(), {this}};
}

void Workspaces::take_back(Workspace* space) {
  space->grids.truncate(0);
  const std::lock_guard lock(mutex_);
  --lent_;
  idle_.emplace_back(space);
  budget_.cached += space->bytes();
}

std::unique_ptr<Workspace> Workspaces::take_idle() {
  std::unique_ptr<Workspace> space = std::move(idle_.back());
  idle_.pop_back();
  budget_.cached -= space->bytes();
  return space;
}

}  // namespace gridbfs::batch
