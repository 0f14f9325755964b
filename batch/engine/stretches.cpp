// Several threads read one file. Each takes a stretch of it, and guesses where the first case there
// starts. The caller confirms that the guess is where the cases before it have ended. It reads for
// itself what no confirmed guess covers, so a wrong guess costs only time, and every message comes
// from a reader that knows its place.
#include "batch/engine/file_stream.hpp"

namespace gridbfs::batch {
namespace {

/// Takes a position that a guess has counted from `guessed`, and counts it from `known`.
text::Position moved(text::Position position, const text::Position& guessed,
                     const text::Position& known) {
  position.line += known.line - guessed.line;
  position.cases += known.cases - guessed.cases;
  position.answers += known.answers - guessed.answers;
  position.count = known.count;
  return position;
}

/// A guess does not know the count that the file's first line may give.
bool fits_count(const text::Position& end, bool is_last) {
  return end.count == 0 || (is_last ? end.cases == end.count : end.cases < end.count);
}

}  // namespace

void FileStream::read_in_stretches(Ordered<Piece>& unsolved) {
  read_until(reader_->bytes_taken(), unsolved);  // The reader has these bytes already.
  if (known_.offset + 2 * least_stretch_bytes() > text_.size) return;
  const core::Puzzle& puzzle = *known_.puzzle;
  Ordered<Stretch> stretches(
      resources_.pool, [&](Stretch& stretch) { guess(puzzle, stretch); },
      [&](Stretch& stretch) { confirm(stretch, unsolved); });
  for (std::size_t from = known_.offset; goes_on() && from < text_.size;) {
    Stretch stretch = cut(from);
    const std::size_t to = stretch.to;
    const std::size_t memory = memory_for_text(to - from);
    if (!resources_.budget.has_room(memory)) unsolved.finish();
    stretch.share = stretches.make_room(resources_.budget, memory);
    stretches.push(std::move(stretch));
    from = std::max(to, known_.offset);
  }
  if (goes_on()) stretches.finish();
}

std::size_t FileStream::least_stretch_bytes() const {
  const Limits& limits = resources_.limits;
  return std::max(limits.least_stretch_bytes, limits.stretch_over_waste * waste_bytes_);
}

/// A stretch is as long as some pieces of cases like the last ones. It ends where such a case would
/// start, so that the next guess has little to skip.
FileStream::Stretch FileStream::cut(std::size_t from) const {
  const Limits& limits = resources_.limits;
  const std::size_t piece_cases =
      std::clamp<std::size_t>(limits.piece.values / case_values_, 1, limits.piece.cases);
  const std::size_t piece_bytes = piece_cases * case_bytes_;
  const std::size_t pieces = (least_stretch_bytes() + piece_bytes - 1) / piece_bytes;
  const std::size_t to = from + pieces * piece_bytes;
  return {from, to - (to - known_.offset) % case_bytes_, case_bytes_};
}

void FileStream::guess(const core::Puzzle& puzzle, Stretch& stretch) const {
  FileReader& reader = resources_.own_reader();
  // The byte before the stretch tells whether a line starts with it.
  const std::size_t offset = stretch.from - 1;
  // Whatever a guess skips is read again, so it soon gives up.
  const std::size_t two_cases = 2 * stretch.case_bytes + resources_.limits.overshoot_bytes;
  const std::size_t search_end =
      stretch.from + 1 + std::min(two_cases, (stretch.to - stretch.from) / 4);
  // To know a case, the reader looks at the lines after its start. A line may be a whole case.
  const std::size_t reach = search_end + two_cases + 2 * resources_.limits.overshoot_bytes;
  ExtentSource rest(source_->path(), text_.part(offset));
  try {
    reader.set_reach({reach, &stretch.share});
    if (!reader.guess(rest, puzzle, offset, search_end)) return;
    reader.set_reach({.share = &stretch.share});
    stretch.start = reader.position();
    std::size_t memory = 0;
    for (bool has_more = true; has_more && stretch.share.grow_to(memory);) {
      Piece piece = read_piece(reader, resources_.limits.piece, stretch.to, stretch.share);
      if (piece.size.cases == 0) return;  // The file has changed, which the caller will find too.
      has_more = !piece.cases.is_last && piece.end.offset < stretch.to;
      solve(piece);
      memory += piece.result.size() + (piece.space ? piece.space->bytes() : 0);
      stretch.pieces.push_back(std::move(piece));
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the caller reads on from here
  }
}

void FileStream::confirm(Stretch& stretch, Ordered<Piece>& unsolved) {
  read_until(stretch.start.offset, unsolved);
  const text::Position start = known_;
  for (Piece& piece : stretch.pieces) {
    piece.end = moved(piece.end, stretch.start, start);
    if (!goes_on() || stretch.start.offset != start.offset ||
        !fits_count(piece.end, piece.cases.is_last))
      break;
    piece.warnings.move_lines(start.line - stretch.start.line);
    place(piece);
    is_reader_behind_ = true;
    unsolved.finish();  // Those pieces come first.
    commit(piece);
  }
  stretch.pieces.clear();
  stretch.share = {};
  read_until(stretch.to, unsolved);
}

}  // namespace gridbfs::batch
