#pragma once

#include "batch/engine/file_stream.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {

/// Returns what `read` does, but from a stream whose stretches have about that length.
inline Read read_in_stretches(std::string_view bytes, std::size_t stretch_bytes, int threads = 2) {
  const batch::Limits limits{.first_piece = {1, 1},
                             .piece = {1 + stretch_bytes % 3, 50},
                             .least_stretch_bytes = stretch_bytes,
                             .stretch_over_waste = 0,
                             .overshoot_bytes = 1 + stretch_bytes % 20,
                             .read_bytes = 1};
  batch::Resources resources({.threads = threads}, limits);
  const batch::Extent extent{.memory = bytes.data(), .size = bytes.size()};
  batch::FileStream stream(resources, std::make_unique<batch::ExtentSource>("", extent), {});
  Read result;
  const std::optional<batch::Refusal> refusal = stream.finish([&](const batch::Piece& piece) {
    for (const core::Grid& grid : piece.cases.grids)
      result.cases += text::format_input(*piece.cases.puzzle, grid);
    result.warnings.clear();
    for (const Warning& warning : piece.warnings.first())
      result.warnings += InputError(warning.where, warning.message + '\n').what();
  });
  return refusal ? Read{.error = refusal->message.substr(1)} : result;
}

}  // namespace gridbfs::test
