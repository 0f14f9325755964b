#include "batch/engine/resources.hpp"

namespace gridbfs::batch {
namespace {

std::size_t capacity_of(const std::unique_ptr<Workspace>& workspace) { return workspace->bytes(); }
std::size_t capacity_of(const std::string& text) { return text.capacity(); }
std::size_t capacity_of(const Row& row) {
  return row.values.capacity() + sizeof(std::uint32_t) * row.route.capacity();
}

}  // namespace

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

void ReturnToPool::operator()(Workspace* workspace) const {
  workspace->grids.truncate(0);
  pool->put(std::unique_ptr<Workspace>(workspace));
}

Resources::Resources(const BatchOptions& options, const Limits& run_limits)
    : selection(selection_of(options)),
      limits(run_limits),
      stop(options.stop),
      pool(options.threads),
      workspaces(budget, limits.spare_pooled_bytes, capacity_of),
      records(budget, limits.spare_pooled_bytes, capacity_of),
      rows(budget, limits.spare_pooled_bytes, capacity_of),
      row_texts(budget, limits.spare_pooled_bytes, capacity_of) {}

WorkspaceLease Resources::borrow_workspace(std::size_t bytes) {
  std::unique_ptr<Workspace> workspace = workspaces.take(bytes).value_or(nullptr);
  if (!workspace) workspace = std::make_unique<Workspace>(selection);
  return {workspace.release(), {&workspaces}};
}

}  // namespace gridbfs::batch
