#pragma once

#include "batch/timing/dataset.hpp"

namespace gridbfs::batch::compare {

/// A dataset, and what a kernel's process needs in order to run on it.
struct Workload {
  /// It keeps a hash of the path, since the paths of a dataset can be larger than the dataset.
  struct Answer {
    explicit Answer(core::AnswerView answer);
    bool operator==(const Answer&) const = default;

    std::int64_t value;
    std::uint32_t goal;
    std::uint64_t path = 0;
  };

  explicit Workload(const Dataset& its_dataset);

  const Dataset& dataset;
  std::vector<Answer> right;  ///< as `auto` gives them

  /// A fresh process warms up on these: a span from the largest case on, each with one value
  /// changed. So the kernel's memory is in place, and a plugin still meets each timed case once.
  core::GridList warm_up;
  std::size_t first_of_warm_up = 0;
};

}  // namespace gridbfs::batch::compare
