#pragma once

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

inline bool is_failure(Status status) {
  return status != Status::solved && status != Status::match;
}

/// What has become of one case's answer.
struct Mark {
  Status status = Status::solved;
  std::string message{};
};

}  // namespace gridbfs::batch
