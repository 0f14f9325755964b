#pragma once

#include "batch/engine/file_stream.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {

/// Like `read`, but parses in parallel through the engine, in byte ranges of about `range_bytes`.
inline ReadResult read_in_byte_ranges(std::string_view bytes, std::size_t range_bytes,
                                      int threads = 2) {
  const batch::Limits limits{.first_block = {1, 1},
                             .block = {1 + range_bytes % 3, 50},
                             .min_range_bytes = range_bytes,
                             .range_to_overlap_ratio = 0,
                             .overshoot_bytes = 1 + range_bytes % 20,
                             .read_bytes = 1};
  batch::Resources resources({.threads = threads}, limits);
  const batch::Extent extent{.memory = bytes.data(), .size = bytes.size()};
  batch::FileStream stream(resources, std::make_unique<batch::ExtentSource>("", extent), {});
  ReadResult result;
  const std::optional<batch::ReadError> error = stream.finish([&](const batch::CaseBlock& piece) {
    for (const core::Grid& grid : piece.cases.grids)
      result.cases += text::format_input(*piece.cases.puzzle, grid);
    result.warnings.clear();
    for (const Warning& warning : piece.warnings.first())
      result.warnings += InputError(warning.where, warning.message + '\n').what();
  });
  return error ? ReadResult{.error = error->message.substr(1)} : result;
}

}  // namespace gridbfs::test
