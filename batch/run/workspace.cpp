#include "batch/run/workspace.hpp"

#include <algorithm>

#include "batch/run/cpus.hpp"

namespace gridbfs::batch {
namespace {

/// For each value of a floor: itself, 2 bytes of path, and under 2 for the search.
constexpr std::size_t kBytesForAValue = 5;

}  // namespace

void Workspace::solve(const core::Puzzle& puzzle, std::span<const core::Grid> span, bool with_paths,
                      bool with_routes) {
  const bool searches_again = with_routes && puzzle.find_routes != nullptr;
  answers.want_paths(with_paths || with_routes);
  solvers[index_of(puzzle)].solve(span, answers);
  routes.reset(searches_again ? span.size() : 0);
  if (searches_again) puzzle.find_routes({span, routes, route_scratch, nullptr});
}

std::size_t Workspace::bytes() const {
  std::size_t total = grids.capacity() + answers.capacity() + routes.capacity();
  for (const core::Buffer& buffer : route_scratch) total += buffer.capacity();
  for (const core::Solver& solver : solvers) total += solver.scratch_bytes();
  return total;
}

std::size_t Workspaces::usual_budget() {
  return std::min(std::size_t{512} << 20, address_space() / 2);
}

bool Workspaces::fits(std::size_t values) const {
  return lent_ == 0 || lent_bytes_ + kBytesForAValue * values <= budget_;
}

bool Workspaces::has_room(std::size_t values) {
  const std::lock_guard lock(mutex_);
  return fits(values);
}

void Workspaces::amend(Lease& lease, std::size_t values) {
  const std::size_t now = std::max(kBytesForAValue * values, lease->bytes());
  const std::lock_guard lock(mutex_);
  lent_bytes_ += now - std::exchange(lease.get_deleter().promised, now);
}

Workspaces::Lease Workspaces::borrow(std::size_t values) {
  std::unique_lock lock(mutex_);
  returned_.wait(lock, [&] { return fits(values); });

  // It takes the warmest idle workspace, and frees as many others as the budget asks.
  const std::size_t wanted = kBytesForAValue * values;
  idle_.reserve(idle_.size() + lent_ + 1);  // so that taking one back cannot fail
  std::unique_ptr<Workspace> space;
  while (!idle_.empty() &&
         (!space || lent_bytes_ + idle_bytes_ + std::max(wanted, space->bytes()) > budget_)) {
    idle_bytes_ -= idle_.back()->bytes();
    if (!space) space = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!space) space = std::make_unique<Workspace>(selection_);
  const std::size_t promised = std::max(wanted, space->bytes());
  lent_bytes_ += promised;
  ++lent_;
  return {space.release(), {this, promised}};
}

void Workspaces::take_back(Workspace* space, std::size_t promised) {
  space->grids.truncate(0);
  {
    const std::lock_guard lock(mutex_);
    idle_bytes_ += space->bytes();
    idle_.emplace_back(space);
    lent_bytes_ -= promised;
    --lent_;
  }
  returned_.notify_all();
}

}  // namespace gridbfs::batch
