// Decides which kernel solves which cases, and when. The kernels alternate in short time slices, so
// that a drift in the machine's speed affects them all alike.
#pragma once

#include "batch/timing/dataset.hpp"

namespace gridbfs::batch::compare {

/// A time slice is long compared with a context switch, and short compared with that drift.
inline constexpr double kSliceSeconds = 0.7e-3;

/// A kernel's speed in its trial run.
struct Speed {
  double case_seconds;
  bool prefers_many_cases;
};

/// How the cases of a repetition are cut into ranges, called slices. A kernel solves one
/// such range in each time slice.
struct Slicing {
  bool operator==(const Slicing&) const = default;

  std::size_t slice_cases = 1;
  bool takes_whole_spans = false;
  std::size_t stride = 1;  ///< A slow kernel solves only every stride-th slice.
};

/// Returns a slicing for each kernel, with which its part of `cases` cases takes about `seconds`.
/// Kernels of similar speed get the same slicing, so that they solve exactly the same cases.
std::vector<Slicing> choose_slicings(std::span<const Speed> speeds, std::size_t cases,
                                     double seconds, std::size_t longest_stride);

/// Returns the slices that a kernel solves in this repetition. Over `stride` consecutive
/// repetitions, it solves each slice once.
std::vector<CaseRange> slices_of(const Spans& spans, const Slicing& slicing,
                                 std::size_t repetition);

struct TimeSlice {
  std::size_t kernel;
  CaseRange cases;
};

/// Interleaves the kernels' slices in rounds, with a random order within each round. Each kernel
/// starts at a different offset among the cases, since the branch predictor would remember cases
/// that another kernel has just solved.
std::vector<TimeSlice> interleave(std::span<const std::vector<CaseRange>> slices,
                                  core::Random& random);

}  // namespace gridbfs::batch::compare
