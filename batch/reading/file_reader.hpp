// From a file's bytes to its cases: how much is read at once, and what is said about a bad file.
#pragma once

#include "batch/parallel/budget.hpp"
#include "batch/reading/limits.hpp"
#include "batch/system/source.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

/// Damage can make a packed file look like anything. So before it is called invalid or passed over,
/// it is read this far, in the hope of meeting its checksum.
inline constexpr std::size_t kBytesWorthVerifying = std::size_t{256} << 20;

inline core::Selection selection_of(const BatchOptions& options) {
  return core::Selection(options.puzzle, options.kernel, options.isa);
}

/// The summary counts errors by their kind.
enum class ErrorKind : std::uint8_t { bad_input, orphan, temporary_file };

/// Why a file gives no cases, or no more.
struct Refusal {
  std::string message;
  std::size_t case_number = 1;
  std::optional<Location> where{};  ///< of a fault in the text
  std::exception_ptr cause{};
  ErrorKind kind = ErrorKind::bad_input;
};

/// Explains the exception that is being handled, which came while that case of the file was read.
/// Rethrows one that is not the file's fault.
Refusal current_refusal(std::string_view path, std::size_t case_number = 1);
Refusal out_of_memory(std::string_view path);

/// Returns the memory that solving this many values takes: 1 byte for the value itself, 2 for the
/// path, and under 2 for the search.
inline std::size_t memory_for_values(std::size_t values) { return 5 * values; }
/// Returns the most that a piece can take whose text has this many bytes.
std::size_t memory_for_text(std::size_t bytes);

/// How far a worker may read. Not even a long line can take it further, since this is tested as the
/// bytes come.
struct Reach {
  /// The worker has to leave the file to somebody who may read further.
  struct Exceeded : std::exception {};

  std::size_t offset = Extent::kToTheEnd;
  Budget::Share* share = nullptr;  ///< It has to grow with the text that is read.
};

/// Reads one file after another. Whatever reads may throw; `refusal` then explains.
class FileReader : private text::CaseReader {
 public:
  explicit FileReader(const core::Selection& selection, const Limits& limits = {})
      : CaseReader(selection.candidates(), selection.isa()),
        solvers_(selection.solvers()),
        feed_(limits) {}

  /// It holds until another is set.
  void set_reach(Reach reach) { feed_.reach = reach; }

  // Each of these three starts on a source, which must outlive its use.
  void open(ByteSource& source);
  /// `rest` is the file from that case on.
  void resume(ByteSource& rest, const text::Position& position);
  /// `rest` is the file from `offset` on. Returns false if no case seems to start before `end`.
  bool guess(ByteSource& rest, const core::Puzzle& puzzle, std::size_t offset, std::size_t end);

  /// Appends cases up to the limit, and none that starts at the offset `end` or later. Returns true
  /// if more follow.
  bool read_some(core::GridList& grids, CaseLimit limit, std::size_t end = Extent::kToTheEnd);
  void read_all(core::GridList& grids) { read_some(grids, {SIZE_MAX, SIZE_MAX}); }

  /// Explains the exception that is being handled, which came while that source was read.
  [[nodiscard]] Refusal refusal(const ByteSource& source) const;

  /// Returns the offset up to which it has taken the file's bytes.
  [[nodiscard]] std::size_t bytes_taken() const { return feed_.next; }

  using CaseReader::can_resume;
  using CaseReader::cases;
  using CaseReader::lexed_offset;
  using CaseReader::position;
  using CaseReader::puzzle;
  using CaseReader::take_warnings;
  using CaseReader::upcoming_values;

 private:
  /// It stands between the source and the reader's window.
  struct Feed final : text::Source {
    explicit Feed(const Limits& its_limits) : limits(its_limits) {}

    void open(ByteSource& its_source, std::size_t its_start, std::size_t its_end);
    std::size_t read(char* to, std::size_t count) override;
    [[nodiscard]] std::optional<std::size_t> size() const override { return source->size(); }
    [[nodiscard]] std::size_t worth_reading() const override;

    Limits limits;
    ByteSource* source = nullptr;
    std::size_t start = 0;  ///< These three are offsets in the file.
    std::size_t next = 0;
    std::size_t end = 0;  ///< where the reading is expected to stop
    Reach reach;
  };

  std::vector<core::Solver> solvers_;  ///< they only tell which sizes the kernels take
  Feed feed_;
};

}  // namespace gridbfs::batch
