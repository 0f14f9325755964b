// Threads with a solver each, and the streaming of one file's cases through them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "batch/io/file.hpp"
#include "batch/run/pool.hpp"
#include "kernels/catalog.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

// What a kernel is given at once: enough boards to keep the lanes full, and still in cache.
inline constexpr std::size_t kPieceCases = 256;
inline constexpr std::size_t kPieceBytes = std::size_t{256} << 10;

/// The grids in spans of that size.
std::vector<std::span<const core::Grid>> pieces_of(std::span<const core::Grid> grids);

/// A `T` for each of a pool's threads, made when the thread first asks. Nothing is shared, so
/// nothing is locked.
template <class T>
class PerThread {
 public:
  explicit PerThread(const Pool& pool) : pool_(pool), each_(pool.threads()) {}

  T& local(const auto&... arguments) {
    std::unique_ptr<T>& own = each_[pool_.thread_index()];
    if (!own) own = std::make_unique<T>(arguments...);
    return *own;
  }

 private:
  const Pool& pool_;
  std::vector<std::unique_ptr<T>> each_;
};

/// Consecutive cases of one file, with their answers.
struct SolvedCases {
  const core::Puzzle& puzzle;
  std::span<const core::Grid> grids;
  const core::Answers& answers;
  bool last;  ///< the file ends with these

  [[nodiscard]] bool is_last(std::size_t k) const { return last && k + 1 == grids.size(); }
};

class Engine {
 public:
  Engine(core::Selection selection, int threads)
      : selection_(std::move(selection)), pool_(threads), solvers_(pool_) {}

  Pool& pool() { return pool_; }
  [[nodiscard]] text::CaseReader new_reader() const {
    return {selection_.candidates(), selection_.isa()};
  }
  /// The calling thread's.
  core::Solver& solver(const core::Puzzle& puzzle) {
    return solvers_.local(selection_).each[index_of(puzzle)];
  }

  /// Appends the rest of a short file and returns true. A long file is only checked, to its end,
  /// and leaves `grids` as it was. Throws InputError, and std::invalid_argument for a case that the
  /// kernel cannot take.
  bool read_if_short(text::CaseReader& reader, core::GridList& grids);

  /// Solves a file on all threads in bounded memory, and hands its cases to `take` in order until
  /// that returns false. A regular file is checked to its end first, unless the caller has, so
  /// that a bad one gives no answer at all. Throws as `read_if_short`.
  void stream(FileSource& source, text::CaseReader& reader,
              const std::function<bool(const SolvedCases&)>& take, bool checked = false);

 private:
  struct Solvers {
    explicit Solvers(const core::Selection& selection) : each(selection.solvers()) {}
    std::vector<core::Solver> each;
  };

  struct Limit {
    std::size_t cases;
    std::size_t bytes;
  };

  /// Appends cases up to the limit. Returns whether more follow.
  bool read_some(text::CaseReader& reader, core::GridList& grids, Limit limit);

  core::Selection selection_;
  Pool pool_;
  PerThread<Solvers> solvers_;
};

}  // namespace gridbfs::batch
