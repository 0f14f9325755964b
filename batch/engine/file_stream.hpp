// Reads and solves one file on all threads, in blocks of a few hundred cases:
//
//     any thread:    guess where a byte range's first            solve
//                    case starts, parse and solve it            ^     |
//                                |                              |     v
//     main thread:       confirm the guess --+--> read what is missing    commit, in order
//                                            |                               ^
//                                            +-------------------------------+
//
// The left half is speculative parsing. The main thread confirms that a guessed start is where the
// preceding cases ended, and itself reads whatever no confirmed guess covers. So a wrong guess
// costs only time, and every error message comes from a reader that knows its true position.
//
// A pipe, a compressed file and UTF-16 text allow no random access, so the main thread reads all
// their blocks, and only the solving is parallel.
#pragma once

#include "batch/engine/resources.hpp"
#include "batch/parallel/ordered_queue.hpp"

namespace gridbfs::batch {

/// A block of consecutive cases of one file, or the error that ends the file.
struct CaseBlock {
  SolvedCases cases{};
  std::optional<ReadError> error{};
  CaseLimit size{};
  text::Position end{};
  std::size_t next_case_values = 0;  ///< an upper bound on the values of the case after the block
  std::size_t lookahead_bytes = 0;   ///< read past `end` to be sure that a case starts there
  text::Warnings warnings{};         ///< the block's own; at the commit, the whole file's so far
  std::size_t stored_bytes = 0;      ///< the block's part of the file on disk, for the progress
  std::string result{};              ///< the output of `prepare`, which outlives the workspace
  Budget::Reservation reservation{};
  WorkspaceLease workspace{};  ///< the memory that `cases` points into
};

class FileStream {
 public:
  using Step = OrderedQueue<CaseBlock>::Step;

  /// `prepare` runs on the thread that has solved a block, possibly before the block's position in
  /// the file is known. It should release the block's workspace unless the commit needs that.
  FileStream(Resources& resources, std::unique_ptr<ByteSource> source, WantedResults wanted,
             Step prepare = {});

  /// Reads the first block, and grows the reservation as needed. This step is optional. Throws
  /// ReadLimit::Exceeded if the budget has no room, and the stream is then unusable.
  void start_on_any_thread(Budget::Reservation& reservation);
  /// Returns true if the file has blocks that have not been read.
  [[nodiscard]] bool has_more() const { return !has_read_all_; }

  /// Reads and solves the rest, and calls `commit` with each block, in order and on this thread.
  /// Returns the file's error, if it has one. While `has_more()`, only the main thread may call
  /// this, since it hands work to the pool.
  std::optional<ReadError> finish(Step commit);

  [[nodiscard]] const ByteSource& source() const { return *source_; }

 private:
  /// The cases that start at offsets in [from, to), which one thread parses speculatively.
  struct ByteRange {
    std::size_t from;
    std::size_t to;
    std::size_t case_bytes;  ///< the expected length of a case
    Budget::Reservation reservation{};
    /// The guessed start, and the valid blocks that follow it. Their line and case numbers are
    /// relative to `start` until the guess is confirmed.
    text::Position start{};
    std::vector<CaseBlock> blocks{};
  };

  // Sequential reading.
  [[nodiscard]] bool should_read() const;
  CaseBlock read_block(FileReader& reader, CaseLimit limit, std::size_t end,
                       const Budget::Reservation& reservation) const;
  CaseBlock read_next(std::size_t end, const Budget::Reservation& reservation);
  void read_first(Budget::Reservation& reservation);
  void read_until(std::size_t end, OrderedQueue<CaseBlock>& unsolved);
  void advance_past(CaseBlock& block);
  void solve(CaseBlock& block) const;
  void commit(CaseBlock& block);

  // Speculative parallel reading.
  void read_in_ranges(OrderedQueue<CaseBlock>& unsolved);
  [[nodiscard]] std::size_t min_range_bytes() const;
  [[nodiscard]] ByteRange next_range(std::size_t from) const;
  void speculate_on_any_thread(const core::Puzzle& puzzle, ByteRange& range) const;
  void confirm_on_main_thread(ByteRange& range, OrderedQueue<CaseBlock>& unsolved);

  Resources& resources_;
  std::unique_ptr<ByteSource> source_;
  WantedResults wanted_;
  Step prepare_;
  Step commit_;

  std::unique_ptr<FileReader> reader_;
  std::optional<CaseBlock> first_block_;
  Extent text_;                       ///< the whole file, if it is read in byte ranges
  bool is_reader_behind_ = false;     ///< A confirmed byte range has moved past `reader_`.
  std::optional<ExtentSource> rest_;  ///< what `reader_` reads once it has caught up

  // The state after the last block whose position is confirmed.
  text::Position position_;
  std::size_t next_case_values_ = 0;
  text::Warnings warnings_;
  std::size_t stored_bytes_ = 0;
  std::size_t case_bytes_ = 0;     ///< the mean length of that block's cases
  std::size_t case_values_ = 0;    ///< their mean number of values
  std::size_t overlap_bytes_ = 0;  ///< bytes that are read twice at each range boundary
  bool has_read_all_ = false;

  std::optional<ReadError> error_;  ///< the first in the file
};

}  // namespace gridbfs::batch
