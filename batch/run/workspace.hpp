#pragma once

#include <condition_variable>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

#include "kernels/catalog/catalog.hpp"

namespace gridbfs::batch {

/// The memory for some cases, from their values to their answers. It only grows.
struct Workspace {
  explicit Workspace(const core::Selection& selection) : solvers(selection.solvers()) {}

  void solve(const core::Puzzle& puzzle, std::span<const core::Grid> span, bool with_paths,
             bool with_routes = false);
  /// Of the k-th grid of the last span, if that was solved with routes.
  [[nodiscard]] std::span<const std::uint32_t> route(std::size_t k) const {
    return (routes.size() > 0 ? routes : answers)[k].path;
  }
  [[nodiscard]] std::size_t bytes() const;

  std::vector<core::Solver> solvers;
  core::GridList grids;
  core::Answers answers;
  core::Answers routes;  ///< where they are not the answers' paths
  core::Scratch route_scratch;
};

/// Lends workspaces to all threads, and keeps their memory together, lent or idle, within a budget.
/// That bounds the work under way in bytes. One is always lent, however large its case.
class Workspaces {
  struct Return {
    void operator()(Workspace* space) const { owner->take_back(space, promised); }

    Workspaces* owner;
    std::size_t promised;
  };

 public:
  using Lease = std::unique_ptr<Workspace, Return>;

  explicit Workspaces(const core::Selection& selection, std::size_t budget = usual_budget())
      : selection_(selection), budget_(budget) {}

  /// Room to solve this many values. It waits for other leases to end, so their holders must not be
  /// waiting for the caller.
  Lease borrow(std::size_t values);
  /// Whether `borrow` would not wait.
  bool has_room(std::size_t values);
  /// The lease holds this many values, whatever it was borrowed for.
  void amend(Lease& lease, std::size_t values);

  /// 512 MB, or half of a lower limit on the address space.
  static std::size_t usual_budget();

 private:
  [[nodiscard]] bool fits(std::size_t values) const;
  void take_back(Workspace* space, std::size_t promised);

  const core::Selection& selection_;
  std::size_t budget_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Workspace>> idle_;  ///< the last one is the warmest
  std::size_t idle_bytes_ = 0;
  std::size_t lent_bytes_ = 0;
  std::size_t lent_ = 0;
};

}  // namespace gridbfs::batch
