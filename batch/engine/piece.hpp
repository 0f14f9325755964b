#pragma once

#include "batch/engine/workspace.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

/// Consecutive cases of one file, or else why there are no more.
struct Piece {
  SolvedCases cases{};
  std::optional<Refusal> refusal{};
  CaseLimit size{};
  text::Position end{};
  std::size_t values_after = 0;  ///< the most that the next case can have
  std::size_t looked_ahead = 0;  ///< the bytes that it took to know that a case starts there
  text::Warnings warnings{};     ///< When it is committed, they are those of the file so far.
  std::size_t bytes = 0;         ///< of the file as it is stored
  std::string result{};          ///< what is left of it once its workspace is gone
  Budget::Share share{};
  Workspaces::Lease space{};  ///< `cases` points into it
};

}  // namespace gridbfs::batch
