#pragma once

#include <functional>
#include <span>

#include "gridbfs/batch.hpp"

namespace gridbfs::cli {

/// Reads a dataset as `batch` does, in bounded memory, and hands over its cases in order, many at a
/// time, as rows with their values. It says what is wrong with a bad file. Returns false if any
/// was.
bool read_cases(BatchOptions options, const std::function<void(std::span<const Row>)>& take);

/// "path", or "path, case K" from the second case of a file on.
std::string place_of(const Row& row);

}  // namespace gridbfs::cli
