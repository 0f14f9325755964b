// Guards that keep an output file, such as a report or a chart, from overwriting a test. Each
// throws UsageError if writing `path`, the value of `option`, would do that.
#pragma once

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

/// Protects whatever discovery takes for an input, an archive or an input's answer, and any file
/// that looks like an input.
void require_no_test_at(std::string_view option, const std::string& path);

/// For an output that is itself an input. It may replace an input that has no answer.
void require_no_answered_test_at(std::string_view option, const std::string& path);

/// For the report of a batch. It also protects the files that the command line names or picks, and
/// the answers that any of its shards would judge or write.
void require_no_test_of_batch_at(const BatchOptions& options, const std::string& path);

}  // namespace gridbfs::batch
