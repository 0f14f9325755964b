// The answers to one input, as a submission would print them.
#pragma once

#include "batch/engine/resources.hpp"

namespace gridbfs::batch {

/// Hands the text to `write` in parts. A file with a fault gives none, but a long pipe may. Returns
/// why the input was refused, if it was, and otherwise gives its warnings.
std::optional<Refusal> write_answers(Resources& resources, std::unique_ptr<ByteSource> source,
                                     const std::function<void(std::string_view)>& write,
                                     text::Warnings& warnings);

}  // namespace gridbfs::batch
