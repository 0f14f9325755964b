// The engine solves input files on all threads, in bounded memory, and delivers a row for each case
// in input order.
//
//     engine         a whole batch; engine.cpp shows the pipeline
//     small_files    many small files, solved together by one thread
//     large_files    a file of a batch that needs a FileStream
//     file_stream    one file, read and solved in blocks of cases by all threads
//     answer_files   --check, --out and --force
//     row_builder    from solved cases to rows
//     resources      the threads, the memory budget and the reusable buffers
//     answer_text    one input's answers as text, for `gridbfs solve`
//     loader         unsolved cases, for `audit`, `judge` and `compare`
//
// This header is for callers that want more than `run_batch` gives: rows as text, and progress.
#pragma once

#include "batch/reading/limits.hpp"
#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

struct ExtractionProgress;

/// The optional fields of a row.
struct Fields {
  /// Throws std::invalid_argument for an unknown name.
  explicit Fields(const std::vector<std::string>& names);

  [[nodiscard]] bool any() const { return values || route; }

  bool values = false;
  bool route = false;
};

inline bool is_failure(Status status) {
  return status != Status::solved && status != Status::match;
}

/// The summary repeats this many different failures.
inline constexpr std::size_t kRepeatedFailures = 10;

/// Consecutive finished rows.
struct Rows {
  struct FileWarning {
    std::size_t before;  ///< the index in `kept` of the row that the warning precedes
    std::string path;
    Warning warning;
  };

  std::string text{};           ///< all the rows, if there is a RowFormat
  bool is_text_pooled = false;  ///< `text` returns to its ObjectPool once it has been emitted
  std::vector<Row> kept{};      ///< all the rows, or with a RowFormat only the first few failures
  std::size_t kept_bytes = 0;   ///< the memory that `kept` takes
  std::vector<FileWarning> warnings{};
  BatchSummary counts{};
  std::size_t bytes = 0;  ///< input bytes read since the previous Rows, for the progress display
};

/// Appends a row's text. Many threads call it at once.
using RowFormat = std::function<void(std::string& text, const Row& row)>;

/// `on_start` and `on_rows` are called on the main thread.
struct Listener {
  RowFormat format{};
  std::function<void()> on_start{};  ///< after the options prove valid, before anything is written
  std::function<void(const Rows&)> on_rows{};
  ExtractionProgress* extraction_progress = nullptr;  ///< updated while archives are read
};

/// Throws as `run_batch` does. Warnings about ignored lines go to the listener, with the rows.
BatchSummary run(const BatchOptions& options, const Listener& listener, const Limits& limits = {});

}  // namespace gridbfs::batch
