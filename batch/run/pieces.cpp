#include "batch/run/pieces.hpp"

#include <algorithm>

namespace gridbfs::batch {
namespace {

constexpr PieceLimit kShortFile{1024, std::size_t{1} << 20};

}  // namespace

std::vector<std::span<const core::Grid>> pieces_of(std::span<const core::Grid> grids) {
  std::vector<std::span<const core::Grid>> all;
  for (std::span<const core::Grid> rest = grids; !rest.empty();) {
    std::size_t count = 0;
    for (std::size_t bytes = 0;
         count < rest.size() && count < kPiece.cases && bytes < kPiece.bytes;) {
      bytes += rest[count++].values.size();
    }
    all.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return all;
}

bool read_some(text::CaseReader& reader, Workspace& space, PieceLimit limit) {
  core::GridList& grids = space.grids;
  const PieceLimit end{grids.size() + limit.cases, grids.bytes() + limit.bytes};
  while (reader.more()) {
    if (grids.size() >= end.cases || grids.bytes() >= end.bytes) return true;
    reader.read(grids);
    space.solvers[index_of(*reader.puzzle())].require_fit(grids.grids().back().n);
  }
  return false;
}

bool read_if_short(text::CaseReader& reader, Workspace& space) {
  const std::size_t before = space.grids.size();
  if (!read_some(reader, space, kShortFile)) return true;
  do {
    space.grids.truncate(before);
  } while (read_some(reader, space));
  space.grids.truncate(before);
  return false;
}

void Cutter::open(FileSource& source, bool checked) {
  limit_ = source.is_regular() ? kPiece : kShortFile;
  reader_.open(source);
  if (checked || !source.is_regular()) return;
  whole_ = spaces_.borrow(values_);
  if (read_if_short(reader_, *whole_)) return;
  whole_.reset();
  source.rewind();
  reader_.open(source);
}

Piece Cutter::cut() {
  Piece piece{whole_ ? std::move(whole_) : spaces_.borrow(values_)};
  piece.last = piece.space->grids.size() > 0 || !read_some(reader_, *piece.space, limit_);
  piece.puzzle = reader_.puzzle();
  limit_ = kPiece;
  values_ = std::max(piece.space->grids.bytes(), kPiece.bytes);
  spaces_.amend(piece.space, values_);
  return piece;
}

}  // namespace gridbfs::batch
