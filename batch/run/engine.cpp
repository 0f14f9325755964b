#include "batch/run/engine.hpp"

#include <atomic>

namespace gridbfs::batch {
namespace {

// A file within these is short: one thread solves it, and its results wait in memory.
constexpr std::size_t kShortCases = 1024;
constexpr std::size_t kShortBytes = std::size_t{1} << 20;

}  // namespace

std::vector<std::span<const core::Grid>> pieces_of(std::span<const core::Grid> grids) {
  std::vector<std::span<const core::Grid>> all;
  for (std::span<const core::Grid> rest = grids; !rest.empty();) {
    std::size_t count = 0;
    for (std::size_t bytes = 0;
         count < rest.size() && count < kPieceCases && bytes < kPieceBytes;) {
      bytes += rest[count++].values.size();
    }
    all.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return all;
}

bool Engine::read_some(text::CaseReader& reader, core::GridList& grids, Limit limit) {
  const Limit end{grids.size() + limit.cases, grids.bytes() + limit.bytes};
  while (reader.more()) {
    if (grids.size() >= end.cases || grids.bytes() >= end.bytes) return true;
    reader.read(grids);
    solver(*reader.puzzle()).require_fit(grids.grids().back().n);
  }
  return false;
}

bool Engine::read_if_short(text::CaseReader& reader, core::GridList& grids) {
  const std::size_t before = grids.size();
  if (!read_some(reader, grids, {kShortCases, kShortBytes})) return true;
  do {
    grids.truncate(before);
  } while (read_some(reader, grids, {kPieceCases, kPieceBytes}));
  grids.truncate(before);
  return false;
}

void Engine::stream(FileSource& source, text::CaseReader& reader,
                    const std::function<bool(const SolvedCases&)>& take, bool checked) {
  struct Piece {
    const core::Puzzle* puzzle = nullptr;
    core::GridList grids;
    core::Answers answers;
    bool last = false;
  };
  std::vector<Piece> pieces(pool_.slots());

  reader.open(source);
  bool is_short = false;
  if (!checked && source.is_regular()) {
    is_short = read_if_short(reader, pieces.front().grids);
    if (!is_short) {
      source.rewind();
      reader.open(source);
    }
  }

  // A pipe cannot be read twice, but one as short as a short file is still read whole first.
  Limit limit =
      source.is_regular() ? Limit{kPieceCases, kPieceBytes} : Limit{kShortCases, kShortBytes};
  std::atomic<bool> wanted = true;
  pool_.pipeline({
      .fill =
          [&](std::size_t slot) {
            Piece& piece = pieces[slot];
            if (!is_short) piece.grids.truncate(0);
            piece.last = is_short || !read_some(reader, piece.grids, limit);
            piece.puzzle = reader.puzzle();
            limit = {kPieceCases, kPieceBytes};
            return !piece.last && wanted;
          },
      .work =
          [&](std::size_t slot) {
            Piece& piece = pieces[slot];
            if (wanted) solver(*piece.puzzle).solve(piece.grids.grids(), piece.answers);
          },
      .drain =
          [&](std::size_t slot) {
            const Piece& piece = pieces[slot];
            if (wanted)
              wanted = take({*piece.puzzle, piece.grids.grids(), piece.answers, piece.last});
          },
  });
}

}  // namespace gridbfs::batch
