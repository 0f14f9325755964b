// The answers to one input, as a submission would print them.
#pragma once

#include "batch/engine/resources.hpp"

namespace gridbfs::batch {

/// Passes the text to `write` in parts. An invalid file gives no text, but a long pipe may give the
/// answers before its error. Returns the input's error if it has one, and otherwise sets
/// `warnings`.
std::optional<ReadError> write_answers(Resources& resources, std::unique_ptr<ByteSource> source,
                                       const std::function<void(std::string_view)>& write,
                                       text::Warnings& warnings);

}  // namespace gridbfs::batch
