#include "batch/engine/file_stream.hpp"

#include <new>

namespace gridbfs::batch {

FileStream::FileStream(Resources& resources, std::unique_ptr<ByteSource> source, Wanted wanted,
                       Step prepare)
    : resources_(resources),
      source_(std::move(source)),
      wanted_(wanted),
      prepare_(std::move(prepare)),
      reader_(resources.take_reader()) {}

void FileStream::begin(Budget::Share& share) {
  reader_->set_reach({.share = &share});
  read_first(share);
  reader_->set_reach({});
}

void FileStream::read_first(Budget::Share& share) {
  Piece& first = first_.emplace(read_next(Extent::kToTheEnd, share));
  if (!is_long()) return;
  // The share was for the most that the file could hold. From now on each piece has its own.
  // The reader keeps the lines that it has looked at while the file waits, and one may be huge.
  share = {};
  first.share = resources_.budget.take(memory_for_values(first.size.values) + first.looked_ahead);
}

std::optional<Refusal> FileStream::finish(Step commit) {
  commit_ = std::move(commit);
  Budget::Share share;
  if (!first_) {
    share = resources_.budget.take(memory_for_text(source_->size().value_or(Extent::kToTheEnd)));
    read_first(share);
  }
  Ordered<Piece> unsolved(
      resources_.pool, [this](Piece& piece) { solve(piece); },
      [this](Piece& piece) { this->commit(piece); });
  unsolved.push(std::move(first_).value_or(Piece()));
  if (goes_on() && reader_->can_resume() && resources_.pool.threads() > 1) {
    text_ = source_->extent().value_or(Extent());
    if (text_.size > 0) read_in_stretches(unsolved);
  }
  read_until(Extent::kToTheEnd, unsolved);
  unsolved.finish();
  resources_.give_back(std::move(reader_));
  return refusal_;
}

bool FileStream::goes_on() const { return !has_read_all_ && !refusal_ && !resources_.is_stopped(); }

/// It throws what the reader throws.
Piece FileStream::read_piece(FileReader& reader, CaseLimit limit, std::size_t end,
                             const Budget::Share& share) const {
  Piece piece;
  piece.space = resources_.workspaces.borrow(share.bytes());
  core::GridList& grids = piece.space->grids;
  piece.cases.is_last = !reader.read_some(grids, limit, end);
  piece.cases.puzzle = reader.puzzle();
  piece.size = {grids.size(), grids.bytes()};
  piece.end = reader.position();
  piece.values_after = piece.cases.is_last ? 0 : reader.upcoming_values();
  piece.looked_ahead = reader.lexed_offset() - piece.end.offset;
  piece.warnings = reader.take_warnings();
  return piece;
}

/// Reads the piece that follows the known ones.
Piece FileStream::read_next(std::size_t end, const Budget::Share& share) {
  const bool is_first = known_.cases == 0;
  const CaseLimit limit = is_first ? resources_.limits.first_piece : resources_.limits.piece;
  try {
    if (is_first) reader_->open(*source_);
    if (is_reader_behind_)
      reader_->resume(rest_.emplace(source_->path(), text_.part(known_.offset)), known_);
    is_reader_behind_ = false;
    Piece piece = read_piece(*reader_, limit, end, share);
    // An earlier read saw a case start here. File times can be too coarse to show the change.
    if (piece.size.cases == 0) throw FileError::changed(source_->path());
    place(piece);
    return piece;
  } catch (const Reach::Exceeded&) {
    throw;
  } catch (...) {
    has_read_all_ = true;
    return {.refusal = reader_->refusal(*source_)};
  }
}

/// Reads the cases that start before that offset, and leaves them to any thread to solve.
void FileStream::read_until(std::size_t end, Ordered<Piece>& unsolved) {
  while (goes_on() && known_.offset < end) {
    const std::size_t values = std::max(resources_.limits.piece.values, values_after_);
    Budget::Share share = unsolved.make_room(resources_.budget, memory_for_values(values));
    Piece piece = read_next(end, share);
    piece.share = std::move(share);
    unsolved.push(std::move(piece));
  }
}

/// Adds a piece to the known ones. Its `end` must count from the start of the file.
void FileStream::place(Piece& piece) {
  piece.cases.first_number = known_.cases + 1;
  const std::size_t case_bytes = (piece.end.offset - known_.offset) / piece.size.cases;
  // Among cases of one length, a cut falls just where one starts. Among others, a guess skips one.
  const bool is_even = std::max(case_bytes, case_bytes_) - std::min(case_bytes, case_bytes_) <=
                       resources_.limits.overshoot_bytes;
  waste_bytes_ = piece.looked_ahead + (is_even ? 0 : case_bytes);
  case_bytes_ = case_bytes;
  case_values_ = piece.size.values / piece.size.cases;
  known_ = piece.end;
  values_after_ = piece.values_after;
  has_read_all_ = piece.cases.is_last;
  warnings_.append(piece.warnings);
  piece.warnings = warnings_;
  const std::size_t reached =
      std::max({bytes_, source_->offset(), std::min(known_.offset, text_.size)});
  piece.bytes = reached - bytes_;
  bytes_ = reached;
}

void FileStream::solve(Piece& piece) const {
  if (piece.refusal) return;
  try {
    piece.space->solve(piece.space->grids.grids(), wanted_, piece.cases);
    if (prepare_) prepare_(piece);
  } catch (const std::bad_alloc&) {
    piece.refusal = out_of_memory(source_->path());
  }
}

void FileStream::commit(Piece& piece) {
  if (!refusal_) refusal_ = piece.refusal;
  if (!refusal_) commit_(piece);
}

}  // namespace gridbfs::batch
