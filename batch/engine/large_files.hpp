// A file of a batch that is not small gets a FileStream of its own. Its blocks are committed in
// order, since answer files are read and written sequentially:
//
//     any thread:   solve, begin a record                                  build rows
//                                |                                         ^        |
//     in order:                  +--> answer files --> buffer until the end         +--> emit
#pragma once

#include "batch/engine/answer_files.hpp"
#include "batch/engine/file_stream.hpp"

namespace gridbfs::batch {

/// A part of the report: either finished rows, or a large file whose rows are still to come.
struct ReportPart {
  Rows rows{};
  std::shared_ptr<const Entry> file{};
  std::size_t file_bytes = 0;            ///< 0 if unknown
  Budget::Reservation reservation{};     ///< for the file's first block, and for its rows
  std::unique_ptr<FileStream> stream{};  ///< once the file is open
};

using EmitRows = std::function<void(Rows&)>;

/// Returns the size of the reservation that `start_file_on_any_thread` needs.
std::size_t memory_for(const ReportPart& part, Fields fields);

/// Reads the first block of the part's file, if it has one. If that block is the whole file, this
/// also solves it, and leaves rows in the part instead of the file.
void start_file_on_any_thread(Resources& resources, const BatchSettings& settings,
                              ReportPart& part);
/// Emits the rows of a file that `start_file_on_any_thread` has left unfinished, using all threads.
void finish_file_on_main_thread(Resources& resources, const BatchSettings& settings,
                                ReportPart& part, const EmitRows& emit);

}  // namespace gridbfs::batch
