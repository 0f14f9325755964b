#include "batch/stress/tester.hpp"

#include <algorithm>
#include <mutex>

#include "batch/run/stopwatch.hpp"

namespace gridbfs::stress {

// Indices are handed out in order and every run that has begun is finished, so the lowest failure
// is the same for any number of threads.
std::size_t Tester::run(std::size_t first, std::size_t count, const Inputs& inputs,
                        const std::function<bool(Found)>& take) {
  std::atomic<std::size_t> next = first;
  std::atomic<bool> goes_on = true;
  std::mutex mutex;
  jury_.pool().for_each(jury_.pool().threads(), [&](std::size_t /*thread*/) {
    for (std::size_t index = 0; goes_on && !is_stopped() && (index = next++) < count;) {
      std::optional<core::OwnedGrid> input = inputs(index);
      if (!input) continue;
      judge::Trial trial = jury_.test(0, {puzzle_, input->view()});
      const std::scoped_lock lock(mutex);
      if (is_stopped()) return;
      ++runs_;
      if (!take({index, {std::move(*input), std::move(trial)}})) goes_on = false;
    }
  });
  return next;
}

std::optional<Tester::Found> Tester::first_failure(std::size_t count, const Inputs& inputs,
                                                   std::optional<Failure> only) {
  for (std::size_t next = 0; next < count && !is_stopped();) {
    std::vector<Found> failures;
    next = run(next, count, inputs, [&](Found found) {
      const Failure failure = found.finding.trial.failure;
      if (failure != Failure::none && failure == only.value_or(failure))
        failures.push_back(std::move(found));
      return failures.empty();
    });
    std::ranges::sort(failures, {}, &Found::index);
    for (Found& found : failures) {
      auto& [input, trial] = found.finding;
      if (jury_.is_doubtful(trial.failure)) trial = jury_.test(0, {puzzle_, input.view()});
      if (trial.failure != Failure::none) return std::move(found);
    }
  }
  return std::nullopt;
}

std::vector<Finding> Tester::observe(std::size_t count, const Inputs& inputs, double seconds) {
  const batch::Stopwatch watch;
  std::vector<Finding> seen;
  run(0, count, inputs, [&](Found found) {
    if (found.finding.trial.failure == Failure::time_out) return false;
    seen.push_back(std::move(found.finding));
    return watch.seconds() < seconds;
  });
  return seen;
}

}  // namespace gridbfs::stress
