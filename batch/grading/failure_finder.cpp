#include "batch/grading/failure_finder.hpp"

#include <filesystem>
#include <mutex>

#include <unistd.h>

#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

using core::OwnedGrid;

/// The state of `shrink`. It repeats its passes until nothing changes or the time is up.
struct Shrinker {
  static constexpr double kSeconds = 20;

  TestRun run() {
    for (OwnedGrid before; before != best.input && has_time();) {
      before = best.input;
      while (crop()) {
      }
      for (std::size_t length = best.input.values.size(); length > 0; length /= 2) {
        simplify_ranges(length, [&](int /*value*/) { return syntax.min_value; });
      }
      simplify_ranges(1, [&](int value) { return std::max(value - 1, syntax.min_value); });
    }
    return std::move(best);
  }

  [[nodiscard]] bool has_time() const { return watch.seconds() < kSeconds && !finder.is_stopped(); }

  /// Adopts the first candidate that fails in the same way, and returns its index.
  std::optional<std::size_t> adopt(std::size_t count, const FailureFinder::Inputs& candidates) {
    const auto in_time = [&](std::size_t k) { return has_time() ? candidates(k) : std::nullopt; };
    std::optional<TestRun> found = finder.first_failure(count, in_time, best.result.failure);
    if (!found) return std::nullopt;
    best = std::move(*found);
    return best.index;
  }

  bool crop() {
    std::vector<OwnedGrid> crops = finder.puzzle().crops(best.input.view());
    std::erase_if(crops, [&](const OwnedGrid& input) { return input.n < syntax.contest_min_n; });
    return adopt(crops.size(), [&](std::size_t k) { return crops[k]; }).has_value();
  }

  /// Tries `simpler` on each range of `length` values in turn. The marker (the shark) is kept.
  void simplify_ranges(std::size_t length, auto simpler) {
    const std::size_t ranges = (best.input.values.size() + length - 1) / length;
    for (std::size_t first = 0; first < ranges;) {
      const auto candidate = [&](std::size_t k) -> std::optional<OwnedGrid> {
        const std::vector<std::uint8_t>& values = best.input.values;
        const std::size_t begin = (first + k) * length;
        std::optional<OwnedGrid> input;
        for (std::size_t at = begin; at < std::min(begin + length, values.size()); ++at) {
          if (values[at] == syntax.marker || simpler(values[at]) == values[at]) continue;
          if (!input) input = best.input;
          input->values[at] = static_cast<std::uint8_t>(simpler(values[at]));
        }
        return input;
      };
      first += adopt(ranges - first, candidate).value_or(ranges) + 1;
    }
  }

  FailureFinder& finder;
  TestRun best;
  const core::Syntax& syntax = finder.puzzle().syntax;
  Stopwatch watch{};
};

}  // namespace

// The input is in no file, so it is saved for the bug report if gridbfs's own kernel is wrong.
RunResult FailureFinder::test(const OwnedGrid& input) {
  const SolvedInput problem(puzzle_, input.view());
  try {
    return grader_.test(program_, problem);
  } catch (const core::KernelError& error) {
    throw error.in(save_input(puzzle_, problem.input_text()), 1);
  }
}

// Indices are handed out in order and every run that has started is finished, so the lowest failure
// is the same for any number of threads.
std::size_t FailureFinder::run(std::size_t first, std::size_t count, const Inputs& inputs,
                               const std::function<bool(TestRun)>& take) {
  std::atomic<std::size_t> next = first;
  std::atomic<bool> keep_going = true;
  std::mutex mutex;
  grader_.pool().for_each(grader_.pool().threads(), [&](std::size_t /*thread*/) {
    for (std::size_t index = 0; keep_going && !is_stopped() && (index = next++) < count;) {
      std::optional<core::OwnedGrid> input = inputs(index);
      if (!input) continue;
      RunResult result = test(*input);
      const std::scoped_lock lock(mutex);
      if (is_stopped()) return;
      ++runs_;
      if (!take({std::move(*input), std::move(result), index})) keep_going = false;
    }
  });
  return next;
}

std::optional<TestRun> FailureFinder::first_failure(std::size_t count, const Inputs& inputs,
                                                    std::optional<Failure> only) {
  for (std::size_t next = 0; next < count && !is_stopped();) {
    std::vector<TestRun> failures;
    next = run(next, count, inputs, [&](TestRun found) {
      const Failure failure = found.result.failure;
      if (failure != Failure::none && failure == only.value_or(failure))
        failures.push_back(std::move(found));
      return failures.empty();
    });
    std::ranges::sort(failures, {}, &TestRun::index);
    for (TestRun& found : failures) {
      if (grader_.needs_rerun(found.result.failure)) found.result = test(found.input);
      if (found.result.failure != Failure::none) return std::move(found);
    }
  }
  return std::nullopt;
}

std::vector<TestRun> FailureFinder::run_suite(std::span<const NamedCase> suite,
                                              const ResultsByInput& known) {
  constexpr double kSeconds = 20;
  const Stopwatch watch;
  std::vector<TestRun> seen;
  std::vector<OwnedGrid> unknown;
  for (const auto& [name, input] : suite) {
    const auto result = known.find(fingerprint(input));
    if (result == known.end()) unknown.push_back(input);
    if (result != known.end()) seen.push_back({input, result->second});
  }
  run(
      0, unknown.size(), [&](std::size_t k) { return unknown[k]; },
      [&](TestRun found) {
        seen.push_back(std::move(found));
        return watch.seconds() < kSeconds &&
               (seen.back().result.failure != Failure::time_out ||
                !matching_mistakes(puzzle_, seen, MatchBy::same_failures).empty());
      });
  return seen;
}

std::string save_input(const core::Puzzle& puzzle, const std::string& input) {
  const std::string name = fmt::format("{}-failing-{:08x}.in", puzzle.name,
                                       static_cast<std::uint32_t>(std::hash<std::string>()(input)));
  std::string path =
      ::access(".", W_OK) == 0 ? name : (std::filesystem::temp_directory_path() / name).string();
  save_new(path, input);
  return path;
}

TestRun shrink(FailureFinder& finder, TestRun failing) {
  return Shrinker{finder, std::move(failing)}.run();
}

}  // namespace gridbfs::batch::grading
