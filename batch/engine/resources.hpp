// What the tasks of a run share: threads, the memory budget, and reusable buffers and readers.
#pragma once

#include "batch/parallel/object_pool.hpp"
#include "batch/parallel/pool.hpp"
#include "batch/reading/file_reader.hpp"
#include "kernels/catalog/catalog.hpp"

namespace gridbfs::batch {

/// What to compute for a case besides its answer.
struct WantedResults {
  bool path = false;   ///< the labels of a tiles path, for an answer file
  bool route = false;  ///< --fields route: the shark's meals, or the labels of a tiles path
};

/// A view into a workspace: consecutive cases of one file, with their results.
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

/// The memory for solving a block of cases: grids, solver scratch and answers. It never shrinks.
class Workspace {
 public:
  explicit Workspace(const core::Selection& selection);

  /// Solves the span, and points `cases` at it and at its results. The results stay valid until the
  /// next span of the same puzzle is solved.
  void solve(std::span<const core::Grid> span, WantedResults wanted, SolvedCases& cases);

  [[nodiscard]] std::size_t bytes() const;

  core::GridList grids;

 private:
  struct PuzzleState {
    core::Solver solver;
    core::Answers answers{};
    core::Answers routes{};
  };

  std::vector<PuzzleState> puzzles_;
  core::Isa isa_;
};

using WorkspacePool = ObjectPool<std::unique_ptr<Workspace>>;

struct ReturnToPool {
  void operator()(Workspace* workspace) const;

  WorkspacePool* pool;
};
using WorkspaceLease = std::unique_ptr<Workspace, ReturnToPool>;

/// The threads, the memory, the kernels and the limits of a run.
struct Resources {
  /// Throws std::invalid_argument.
  explicit Resources(const BatchOptions& options, const Limits& run_limits = {});

  [[nodiscard]] bool is_stopped() const { return stop != nullptr && *stop; }
  /// The borrower must hold a reservation of that many bytes.
  WorkspaceLease borrow_workspace(std::size_t bytes);
  /// Returns this thread's reader. A task must set its read limit, and not use it after it ends.
  FileReader& thread_reader() { return readers.local(selection, limits); }
  /// Returns a reader that can move between threads with its file. Reuses the one that this thread
  /// last returned, whose buffers are warm.
  std::unique_ptr<FileReader> take_reader() {
    std::unique_ptr<FileReader>& spare = spare_readers.local();
    return spare ? std::move(spare) : std::make_unique<FileReader>(selection, limits);
  }
  void return_reader(std::unique_ptr<FileReader> reader) {
    spare_readers.local() = std::move(reader);
  }

  const core::Selection selection;
  const Limits limits;
  const std::atomic<bool>* const stop;
  Pool pool;
  Budget budget{limits.memory};
  WorkspacePool workspaces;
  // With optional fields, each of these is as large as a case.
  ObjectPool<std::string> records;
  ObjectPool<Row> rows;
  ObjectPool<std::string> row_texts;
  PerThread<FileReader> readers;
  PerThread<std::unique_ptr<FileReader>> spare_readers;
};

}  // namespace gridbfs::batch
