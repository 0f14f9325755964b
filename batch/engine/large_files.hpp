// A file that is not small takes a stream of its own (file_stream.hpp). Its pieces are committed in
// order, since answer files are read and written from start to end:
//
//     on any thread:   solve, begin a record                             make rows
//                                  |                                    ^        |
//     in order:                    +--> answer files --> hold until the end      +--> emit
#pragma once

#include "batch/engine/answer_files.hpp"
#include "batch/engine/part.hpp"

namespace gridbfs::batch {

using Emit = std::function<void(Rows&)>;

/// Returns the share that a part needs for `begin_large_file`.
std::size_t memory_for(const Part& part, Fields fields);

/// Any thread may begin a part's file. If that ends with its first piece, the part gets its rows in
/// place of the file.
void begin_large_file(Resources& resources, const FileRules& rules, Part& part);
/// The caller finishes the files that are left, each in its turn.
void finish_large_file(Resources& resources, const FileRules& rules, Part& part, const Emit& emit);

}  // namespace gridbfs::batch
