// A file's cases in pieces that a kernel takes at once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "batch/io/file.hpp"
#include "batch/run/workspace.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {

struct PieceLimit {
  std::size_t cases;
  std::size_t bytes;
};

/// Enough boards to keep the lanes full, and still in cache.
inline constexpr PieceLimit kPiece{256, std::size_t{256} << 10};

/// The grids in spans of that size.
std::vector<std::span<const core::Grid>> pieces_of(std::span<const core::Grid> grids);

// Whatever reads throws InputError, FileError, and core::TooLarge.

/// Appends cases to the workspace, up to the limit. Returns whether more follow.
bool read_some(text::CaseReader& reader, Workspace& space, PieceLimit limit = kPiece);

/// Appends the rest of a short file, one whose results can wait in memory, and returns true. A long
/// file is only checked, to its end, and leaves the workspace as it was.
bool read_if_short(text::CaseReader& reader, Workspace& space);

/// Consecutive cases of one file, and then their answers.
struct Piece {
  void solve(bool with_paths, bool with_routes = false) const {
    space->solve(*puzzle, grids(), with_paths, with_routes);
  }
  [[nodiscard]] std::span<const core::Grid> grids() const { return space->grids.grids(); }
  [[nodiscard]] core::AnswerView answer(std::size_t k) const { return space->answers[k]; }
  [[nodiscard]] bool is_last(std::size_t k) const { return last && k + 1 == grids().size(); }

  Workspaces::Lease space;
  const core::Puzzle* puzzle = nullptr;
  bool last = false;  ///< the file ends with these
};

/// Cuts pieces for the first stage of a pipeline, which must not wait for the later ones.
class Cutter {
 public:
  Cutter(Workspaces& spaces, text::CaseReader& reader) : spaces_(spaces), reader_(reader) {}

  /// A regular file that is not `checked` is read to its end first, so that a bad one gives no
  /// piece at all. A pipe cannot be read twice, but one as short as a short file is one piece.
  void open(FileSource& source, bool checked);
  Piece cut();
  /// False while the pieces under way leave no memory for another. `cut` must then wait for them.
  [[nodiscard]] bool can_cut() const { return spaces_.has_room(values_); }

 private:
  Workspaces& spaces_;
  text::CaseReader& reader_;
  Workspaces::Lease whole_;  ///< a short file that `open` has read
  PieceLimit limit_ = kPiece;
  std::size_t values_ = kPiece.bytes;  ///< in the last piece, as a guess at the next
};

}  // namespace gridbfs::batch
