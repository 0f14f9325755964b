// Who solves which cases, and when. A turn is short, so that the machine has no time to change
// between one kernel's turn and the next one's.
#pragma once

#include "batch/timing/dataset.hpp"

namespace gridbfs::batch::compare {

/// This is long against a switch of processes, and short against the machine's moods.
inline constexpr double kTurnSeconds = 0.7e-3;

/// What a trial has shown of a kernel.
struct Speed {
  double case_seconds;
  bool fills_lanes;
};

/// The cases of a repetition are cut into slices, and a kernel takes one slice in a turn.
struct Pace {
  bool operator==(const Pace&) const = default;

  std::size_t slice_cases = 1;
  bool takes_whole_spans = false;
  std::size_t stride = 1;  ///< A slow kernel takes only every so many slices.
};

/// Returns a pace for each kernel, at which it needs about `seconds` for its part of that many
/// cases. Kernels of like speed get the same pace, so that they solve just the same cases.
std::vector<Pace> choose_paces(std::span<const Speed> speeds, std::size_t cases, double seconds,
                               std::size_t longest_stride);

/// Returns the slices that a kernel takes in that repetition. In `stride` consecutive ones, it
/// takes each slice once.
std::vector<CaseRange> slices_of(const Spans& spans, const Pace& pace, std::size_t repetition);

struct Turn {
  std::size_t kernel;
  CaseRange cases;
};

/// Takes each kernel's slices, and returns all the turns. They come in rounds, within which their
/// order is random. Each kernel starts at another place among the cases, since the CPU would recall
/// the branches of cases that another has just solved.
std::vector<Turn> interleave(std::span<const std::vector<CaseRange>> slices, core::Random& random);

}  // namespace gridbfs::batch::compare
