#pragma once

#include "batch/discovery/walk.hpp"
#include "batch/engine/file_stream.hpp"
#include "batch/engine/rows.hpp"

namespace gridbfs::batch {

/// A part of the report: finished rows, or else a file that has still to give its own.
struct Part {
  Rows rows{};
  std::shared_ptr<const Entry> file{};
  std::size_t file_bytes = 0;            ///< as far as that is known
  Budget::Share share{};                 ///< for the file's first piece, and for its rows
  std::unique_ptr<FileStream> stream{};  ///< once the file is open
};

}  // namespace gridbfs::batch
