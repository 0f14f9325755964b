#include "batch/engine/file_stream.hpp"

#include <new>

namespace gridbfs::batch {
namespace {

/// Converts a position that was counted from a guessed start into one counted from the known start.
text::Position rebased(text::Position position, const text::Position& guessed,
                       const text::Position& known) {
  position.line += known.line - guessed.line;
  position.cases += known.cases - guessed.cases;
  position.answers += known.answers - guessed.answers;
  position.count = known.count;
  return position;
}

/// A speculative reader does not know the case count that the file's first line may declare.
bool fits_case_count(const text::Position& end, bool is_last) {
  return end.count == 0 || (is_last ? end.cases == end.count : end.cases < end.count);
}

}  // namespace

FileStream::FileStream(Resources& resources, std::unique_ptr<ByteSource> source,
                       WantedResults wanted, Step prepare)
    : resources_(resources),
      source_(std::move(source)),
      wanted_(wanted),
      prepare_(std::move(prepare)),
      reader_(resources.take_reader()) {
  source_->defer_change_check();  // The last block is committed only after the last read.
}

void FileStream::start_on_any_thread(Budget::Reservation& reservation) {
  reader_->set_read_limit({.reservation = &reservation});
  read_first(reservation);
  reader_->set_read_limit({});
}

void FileStream::read_first(Budget::Reservation& reservation) {
  CaseBlock& first = first_block_.emplace(read_next(Extent::kToTheEnd, reservation));
  if (!has_more()) return;
  // The reservation covered the file's worst case. From now on each block has its own. While the
  // file waits in the queue, the reader keeps its lookahead lines, and one of them may be huge.
  reservation = {};
  first.reservation =
      resources_.budget.take(memory_for_values(first.size.values) + first.lookahead_bytes);
}

std::optional<ReadError> FileStream::finish(Step commit) {
  commit_ = std::move(commit);
  Budget::Reservation reservation;
  if (!first_block_) {
    reservation =
        resources_.budget.take(memory_for_text(source_->size().value_or(Extent::kToTheEnd)));
    read_first(reservation);
  }
  OrderedQueue<CaseBlock> unsolved(
      resources_.pool, [this](CaseBlock& block) { solve(block); },
      [this](CaseBlock& block) { this->commit(block); });
  unsolved.push(std::move(first_block_).value_or(CaseBlock()));
  if (should_read() && reader_->can_resume() && resources_.pool.threads() > 1) {
    text_ = source_->extent().value_or(Extent());
    if (text_.size > 0) read_in_ranges(unsolved);
  }
  read_until(Extent::kToTheEnd, unsolved);
  unsolved.finish();
  resources_.return_reader(std::move(reader_));
  return error_;
}

bool FileStream::should_read() const {
  return !has_read_all_ && !error_ && !resources_.is_stopped();
}

/// Throws what the reader throws.
CaseBlock FileStream::read_block(FileReader& reader, CaseLimit limit, std::size_t end,
                                 const Budget::Reservation& reservation) const {
  CaseBlock block;
  block.workspace = resources_.borrow_workspace(reservation.bytes());
  core::GridList& grids = block.workspace->grids;
  block.cases.is_last = !reader.read_some(grids, limit, end);
  block.cases.puzzle = reader.puzzle();
  block.size = {grids.size(), grids.bytes()};
  block.end = reader.position();
  block.next_case_values = block.cases.is_last ? 0 : reader.upcoming_values();
  block.lookahead_bytes = reader.lexed_offset() - block.end.offset;
  block.warnings = reader.take_warnings();
  return block;
}

/// Reads the block at `position_`. An error in the file is returned in the block, not thrown.
CaseBlock FileStream::read_next(std::size_t end, const Budget::Reservation& reservation) {
  const bool is_first = position_.cases == 0;
  const CaseLimit limit = is_first ? resources_.limits.first_block : resources_.limits.block;
  try {
    if (is_first) reader_->open(*source_);
    if (is_reader_behind_)
      reader_->resume(rest_.emplace(source_->path(), text_.part(position_.offset)), position_);
    is_reader_behind_ = false;
    CaseBlock block = read_block(*reader_, limit, end, reservation);
    // An earlier read saw a case start here. File times can be too coarse to show the change.
    if (block.size.cases == 0) throw FileError::changed(source_->path());
    advance_past(block);
    return block;
  } catch (const ReadLimit::Exceeded&) {
    throw;
  } catch (...) {
    has_read_all_ = true;
    return {.error = reader_->explain_error(*source_)};
  }
}

/// Reads the cases that start before the offset `end`, and queues them for any thread to solve.
void FileStream::read_until(std::size_t end, OrderedQueue<CaseBlock>& unsolved) {
  while (should_read() && position_.offset < end) {
    const std::size_t values = std::max(resources_.limits.block.values, next_case_values_);
    Budget::Reservation reservation =
        unsolved.make_room(resources_.budget, memory_for_values(values));
    CaseBlock block = read_next(end, reservation);
    block.reservation = std::move(reservation);
    unsolved.push(std::move(block));
  }
}

/// Accepts the block as the file's next, and numbers its cases. Its `end` must be absolute.
void FileStream::advance_past(CaseBlock& block) {
  block.cases.first_number = position_.cases + 1;
  const std::size_t case_bytes = (block.end.offset - position_.offset) / block.size.cases;
  // If cases are equally long, a range starts exactly at one. Otherwise a guess skips up to a case.
  const bool is_uniform = std::max(case_bytes, case_bytes_) - std::min(case_bytes, case_bytes_) <=
                          resources_.limits.overshoot_bytes;
  overlap_bytes_ = block.lookahead_bytes + (is_uniform ? 0 : case_bytes);
  case_bytes_ = case_bytes;
  case_values_ = block.size.values / block.size.cases;
  position_ = block.end;
  next_case_values_ = block.next_case_values;
  has_read_all_ = block.cases.is_last;
  warnings_.append(block.warnings);
  block.warnings = warnings_;
  const std::size_t reached =
      std::max({stored_bytes_, source_->offset(), std::min(position_.offset, text_.size)});
  block.stored_bytes = reached - stored_bytes_;
  stored_bytes_ = reached;
}

void FileStream::solve(CaseBlock& block) const {
  if (block.error) return;
  try {
    block.workspace->solve(block.workspace->grids.grids(), wanted_, block.cases);
    if (prepare_) prepare_(block);
  } catch (const std::bad_alloc&) {
    block.error = out_of_memory(source_->path());
  }
}

void FileStream::commit(CaseBlock& block) {
  if (!error_) error_ = block.error;
  if (!error_) commit_(block);
}

void FileStream::read_in_ranges(OrderedQueue<CaseBlock>& unsolved) {
  read_until(reader_->bytes_taken(), unsolved);  // The reader has these bytes already.
  if (position_.offset + 2 * min_range_bytes() > text_.size) return;
  const core::Puzzle& puzzle = *position_.puzzle;
  OrderedQueue<ByteRange> ranges(
      resources_.pool, [&](ByteRange& range) { speculate_on_any_thread(puzzle, range); },
      [&](ByteRange& range) { confirm_on_main_thread(range, unsolved); });
  for (std::size_t from = position_.offset; should_read() && from < text_.size;) {
    ByteRange range = next_range(from);
    const std::size_t to = range.to;
    const std::size_t memory = memory_for_text(to - from);
    if (!resources_.budget.has_room(memory)) unsolved.finish();
    range.reservation = ranges.make_room(resources_.budget, memory);
    ranges.push(std::move(range));
    from = std::max(to, position_.offset);
  }
  if (should_read()) ranges.finish();
}

std::size_t FileStream::min_range_bytes() const {
  const Limits& limits = resources_.limits;
  return std::max(limits.min_range_bytes, limits.range_to_overlap_ratio * overlap_bytes_);
}

/// Sizes a range for a whole number of blocks, assuming cases like the last block's. The range ends
/// where such a case would start, so that the next guess has little to skip.
FileStream::ByteRange FileStream::next_range(std::size_t from) const {
  const Limits& limits = resources_.limits;
  const std::size_t block_cases =
      std::clamp<std::size_t>(limits.block.values / case_values_, 1, limits.block.cases);
  const std::size_t block_bytes = block_cases * case_bytes_;
  const std::size_t blocks = (min_range_bytes() + block_bytes - 1) / block_bytes;
  const std::size_t to = from + blocks * block_bytes;
  return {from, to - (to - position_.offset) % case_bytes_, case_bytes_};
}

void FileStream::speculate_on_any_thread(const core::Puzzle& puzzle, ByteRange& range) const {
  FileReader& reader = resources_.thread_reader();
  // The byte before the range tells whether a line starts with it.
  const std::size_t offset = range.from - 1;
  // The main thread reads again whatever the search for a case skips, so the search is short.
  const std::size_t two_cases = 2 * range.case_bytes + resources_.limits.overshoot_bytes;
  const std::size_t search_end = range.from + 1 + std::min(two_cases, (range.to - range.from) / 4);
  // Recognizing a case takes lookahead into the next lines, and one line may be a whole case.
  const std::size_t read_end = search_end + two_cases + 2 * resources_.limits.overshoot_bytes;
  ExtentSource rest(source_->path(), text_.part(offset));
  try {
    reader.set_read_limit({read_end, &range.reservation});
    if (!reader.guess_case_start(rest, puzzle, offset, search_end)) return;
    reader.set_read_limit({.reservation = &range.reservation});
    range.start = reader.position();
    std::size_t memory = 0;
    for (bool has_more_blocks = true; has_more_blocks && range.reservation.grow_to(memory);) {
      CaseBlock block = read_block(reader, resources_.limits.block, range.to, range.reservation);
      if (block.size.cases == 0) return;  // The file has changed, as the main thread will find too.
      has_more_blocks = !block.cases.is_last && block.end.offset < range.to;
      solve(block);
      memory += block.result.size() + (block.workspace ? block.workspace->bytes() : 0);
      range.blocks.push_back(std::move(block));
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the main thread reads the rest
  }
}

void FileStream::confirm_on_main_thread(ByteRange& range, OrderedQueue<CaseBlock>& unsolved) {
  read_until(range.start.offset, unsolved);
  const text::Position start = position_;
  for (CaseBlock& block : range.blocks) {
    block.end = rebased(block.end, range.start, start);
    if (!should_read() || range.start.offset != start.offset ||
        !fits_case_count(block.end, block.cases.is_last))
      break;
    block.warnings.shift_line_numbers(start.line - range.start.line);
    advance_past(block);
    is_reader_behind_ = true;
    unsolved.finish();  // The queued blocks precede this one.
    commit(block);
  }
  range.blocks.clear();
  range.reservation = {};
  read_until(range.to, unsolved);
}

}  // namespace gridbfs::batch
