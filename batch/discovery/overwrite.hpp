// An output never takes the place of a test. These throw UsageError if writing `path`, which
// `option` names, would do that.
#pragma once

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

/// It refuses what a walk of the file's folder would take for an input, valid or not, for an
/// archive, or for an input's answer. It also refuses a valid input of any name.
void refuse_to_overwrite_test(std::string_view option, const std::string& path);

/// This is for an output that is an input itself. It may replace one that has no answer.
void refuse_to_overwrite_answered_test(std::string_view option, const std::string& path);

/// This is for the report of a batch. It also refuses the files that the call names or picks, and
/// the answers that it would judge or write in any of its shards.
void refuse_to_overwrite_test_of(const BatchOptions& options, const std::string& path);

}  // namespace gridbfs::batch
