// Solve files and directory trees on all CPUs, as `gridbfs batch` does. Link gridbfs::batch.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gridbfs/diagnostics.hpp"

namespace gridbfs {

/// Each field is the flag of the same name. Empty and 0 mean that the flag is not given.
struct BatchOptions {
  std::vector<std::string> paths{};
  std::vector<std::string> globs{};
  std::string puzzle{};
  std::string kernel{};
  std::string isa{};
  int threads = 0;
  std::string out{};
  std::string ext{};
  bool force = false;
  bool check = false;
  int shard_index = 0;
  int shard_count = 1;

  /// Files to skip in a directory although they are named like inputs, such as a report.txt.
  std::vector<std::string> exclude{};
  /// Set it from any thread, or a signal handler, to end the run early.
  const std::atomic<bool>* stop = nullptr;
  /// Called for the first 20 ignored lines of a file, for skipped links and archives that may hold
  /// tests, and, with an empty path, for a glob that matches nothing. Like the row callback, it
  /// runs on the calling thread.
  std::function<void(std::string_view path, const Warning&)> on_warning{};
  /// "values", "route" or both: the members of a row that are filled only on request.
  std::vector<std::string> fields{};
};

enum class Status : std::uint8_t { solved, match, mismatch, missing, error };

/// Returns the status as reports spell it.
std::string_view to_string(Status status) noexcept;

/// One case. A file that cannot be read gives one row, with no puzzle, size or answer.
struct Row {
  std::string path;
  std::size_t case_number = 1;
  std::string puzzle;
  int n = 0;
  Status status = Status::solved;
  std::optional<std::int64_t> answer;  ///< seconds, or the length of the path
  std::optional<std::uint32_t> goal;   ///< the last label of the path
  bool failed = false;               ///< false for solved, match, and a mismatch that was replaced
  std::string message;               ///< why, unless solved or match
  std::optional<Location> where;     ///< the position of an error in the input
  std::size_t warnings = 0;          ///< the number of ignored lines in its file
  std::vector<std::uint8_t> values;  ///< the values after N, in the order of the text
  std::vector<std::uint32_t> route;  ///< as gridbfs::route gives it
};

struct BatchSummary {
  std::size_t files = 0;
  std::size_t cases = 0;  ///< solved cases
  std::size_t failures = 0;
  std::size_t skipped = 0;         ///< files that are neither inputs nor judged answers
  std::size_t written = 0;         ///< answer files that were written
  std::size_t write_failures = 0;  ///< among the failures
  std::size_t all_shards = 0;      ///< the files that the shards divide; 0 without shards
  bool stopped = false;
  std::size_t warnings = 0;         ///< ignored lines
  std::size_t skipped_answers = 0;  ///< the answer files among the skipped
  std::size_t matched = 0;          ///< cases whose answer was judged and right
  std::size_t replaced = 0;         ///< cases whose wrong answer `force` has replaced
  int threads = 1;                  ///< the threads that the batch ran on
  int threads_wanted = 1;           ///< more than `threads` if the system's limits allowed no more
  std::size_t wrong_answers = 0;    ///< These three are among the failures.
  std::size_t missing_answers = 0;
  std::size_t bad_inputs = 0;
  std::size_t skipped_archives = 0;  ///< archives skipped since extracted copies were solved
  std::size_t orphan_answers = 0;    ///< among the failures: answer files that no input has
  std::vector<std::string> first_skipped{};  ///< a few paths, none of them an answer file's
};

/// Calls `on_row` for every row, in natural path order and on the calling thread. An exception from
/// it ends the run and is rethrown.
///
/// A bad file is a row, not an exception. Throws std::invalid_argument for bad options, and
/// std::runtime_error if a path does not exist, no input is found or `out` cannot be made. It
/// throws the same if two of its own kernels disagree on a case whose answer seems wrong.
BatchSummary run_batch(const BatchOptions& options, const std::function<void(const Row&)>& on_row);

}  // namespace gridbfs
