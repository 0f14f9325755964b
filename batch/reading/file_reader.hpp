// This directory reads one input file: open.hpp turns a path into bytes, and FileReader parses
// those into cases, within the sizes of limits.hpp, and explains what is wrong with a bad file.
#pragma once

#include "batch/parallel/budget.hpp"
#include "batch/reading/limits.hpp"
#include "batch/system/source.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

/// A corrupt compressed file can decompress to anything. So before such a file is called invalid or
/// is skipped, this many bytes are read in the hope of reaching its checksum.
inline constexpr std::size_t kBytesWorthVerifying = std::size_t{256} << 20;

inline core::Selection selection_of(const BatchOptions& options) {
  // A plugin may keep global state, and its answers must never be written to files.
  if (options.kernel.ends_with(".so"))
    throw UsageError(
        "--kernel takes a built-in kernel; plugins run only in compare and profile, with --plugin");
  return core::Selection(options.puzzle, options.kernel, options.isa);
}

/// The summary counts errors by their kind.
enum class ErrorKind : std::uint8_t { bad_input, orphan, temporary_file };

/// Why a file gives no cases, or no more.
struct ReadError {
  std::string message;
  std::size_t case_number = 1;
  std::optional<Location> where{};  ///< set for an error in the text
  std::exception_ptr cause{};
  ErrorKind kind = ErrorKind::bad_input;
};

/// Converts the exception being handled, thrown while that case was read, into a ReadError.
/// Rethrows an exception that the file did not cause.
ReadError current_read_error(std::string_view path, std::size_t case_number = 1);
ReadError out_of_memory(std::string_view path);

/// Returns the memory that solving this many values takes: 1 byte for the value itself, 2 for the
/// path, and under 2 for the search.
inline std::size_t memory_for_values(std::size_t values) { return 5 * values; }
/// Returns an upper bound on the memory for a block whose text has this many bytes.
std::size_t memory_for_text(std::size_t bytes);

/// How far a worker may read. The limit is checked on every read from the source, so not even one
/// huge line can get around it.
struct ReadLimit {
  /// The worker must leave the file to a later stage, which may read further.
  struct Exceeded : std::exception {};

  std::size_t offset = Extent::kToTheEnd;
  Budget::Reservation* reservation = nullptr;  ///< if set, must grow with the text that is read
};

/// Parses one file after another. Any member that reads may throw; then call `explain_error`.
class FileReader : private text::CaseReader {
 public:
  explicit FileReader(const core::Selection& selection, const Limits& limits = {})
      : CaseReader(selection.candidates(), selection.isa()),
        solvers_(selection.solvers()),
        metered_(limits) {}

  /// The limit applies until another is set, also to later files.
  void set_read_limit(ReadLimit limit) { metered_.read_limit = limit; }

  /// Times each read from the source from now on, which separates I/O time from parsing time.
  void enable_timing() { metered_.is_timed = true; }
  /// Returns the time of the current source's reads since the previous call.
  double take_read_seconds() { return std::exchange(metered_.read_seconds, 0); }

  // Each of these three starts on a source, which must outlive its use.
  void open(ByteSource& source);
  /// `rest` is the file from that case on.
  void resume(ByteSource& rest, const text::Position& position);
  /// `rest` is the file from `offset` on. Returns false if no case seems to start before `end`.
  bool guess_case_start(ByteSource& rest, const core::Puzzle& puzzle, std::size_t offset,
                        std::size_t end);

  /// Appends cases up to the limit, and none that starts at the offset `end` or later. Returns true
  /// if more follow.
  bool read_some(core::GridList& grids, CaseLimit limit, std::size_t end = Extent::kToTheEnd);
  void read_all(core::GridList& grids) { read_some(grids, {SIZE_MAX, SIZE_MAX}); }

  /// Converts the exception being handled, thrown while that source was read, into a ReadError.
  [[nodiscard]] ReadError explain_error(const ByteSource& source) const;

  /// Returns the offset up to which the source has been read.
  [[nodiscard]] std::size_t bytes_taken() const { return metered_.next; }

  using CaseReader::can_resume;
  using CaseReader::cases;
  using CaseReader::lexed_offset;
  using CaseReader::position;
  using CaseReader::puzzle;
  using CaseReader::take_warnings;
  using CaseReader::upcoming_values;

 private:
  /// Wraps the file's source to size the parser's reads, enforce the ReadLimit and measure time.
  struct MeteredSource final : text::Source {
    explicit MeteredSource(const Limits& run_limits) : limits(run_limits) {}

    void open(ByteSource& from, std::size_t start_offset, std::size_t end_offset);
    std::size_t read(char* to, std::size_t count) override;
    [[nodiscard]] std::optional<std::size_t> size() const override { return source->size(); }
    [[nodiscard]] std::size_t read_ahead_limit() const override;

    Limits limits;
    ByteSource* source = nullptr;
    std::size_t start = 0;  ///< These three are offsets in the file.
    std::size_t next = 0;
    std::size_t end = 0;  ///< where the reading is expected to stop
    ReadLimit read_limit;
    bool is_timed = false;
    double read_seconds = 0;
  };

  std::vector<core::Solver> solvers_;  ///< only to check that the kernels support each case's size
  MeteredSource metered_;
};

}  // namespace gridbfs::batch
