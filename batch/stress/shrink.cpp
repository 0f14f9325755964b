#include <algorithm>

#include "batch/run/stopwatch.hpp"
#include "batch/stress/tester.hpp"

namespace gridbfs::stress {
namespace {

using core::OwnedGrid;

class Shrinker {
 public:
  Shrinker(Tester& tester, Finding finding, double seconds)
      : tester_(tester),
        syntax_(tester.puzzle().syntax),
        best_(std::move(finding)),
        seconds_(seconds) {}

  Finding run() {
    for (OwnedGrid before; before != best_.input && has_time();) {
      before = best_.input;
      while (crop()) {
      }
      for (std::size_t stretch = best_.input.values.size(); stretch > 0; stretch /= 2) {
        sweep(stretch, [&](int /*value*/) { return syntax_.min_value; });
      }
      sweep(1, [&](int value) { return std::max(value - 1, syntax_.min_value); });
    }
    return std::move(best_);
  }

 private:
  [[nodiscard]] bool has_time() const {
    return watch_.seconds() < seconds_ && !tester_.is_stopped();
  }

  /// Adopts the first candidate that fails in the same way, and returns its index.
  std::optional<std::size_t> adopt(std::size_t count, const Tester::Inputs& candidates) {
    const auto in_time = [&](std::size_t k) { return has_time() ? candidates(k) : std::nullopt; };
    std::optional<Tester::Found> found = tester_.first_failure(count, in_time, best_.trial.failure);
    if (!found) return std::nullopt;
    best_ = std::move(found->finding);
    return found->index;
  }

  bool crop() {
    std::vector<OwnedGrid> crops = tester_.puzzle().crops(best_.input.view());
    std::erase_if(crops, [&](const OwnedGrid& draft) { return draft.n < syntax_.contest_min_n; });
    return adopt(crops.size(), [&](std::size_t k) { return crops[k]; }).has_value();
  }

  /// Tries `simpler` on each stretch of values in turn. The marker stays.
  void sweep(std::size_t stretch, auto simpler) {
    const std::size_t stretches = (best_.input.values.size() + stretch - 1) / stretch;
    for (std::size_t first = 0; first < stretches;) {
      const auto candidate = [&](std::size_t k) -> std::optional<OwnedGrid> {
        const std::vector<std::uint8_t>& values = best_.input.values;
        const std::size_t begin = (first + k) * stretch;
        std::optional<OwnedGrid> draft;
        for (std::size_t at = begin; at < std::min(begin + stretch, values.size()); ++at) {
          if (values[at] == syntax_.marker || simpler(values[at]) == values[at]) continue;
          if (!draft) draft = best_.input;
          draft->values[at] = static_cast<std::uint8_t>(simpler(values[at]));
        }
        return draft;
      };
      first += adopt(stretches - first, candidate).value_or(stretches) + 1;
    }
  }

  Tester& tester_;
  const core::Syntax& syntax_;
  Finding best_;
  double seconds_;
  batch::Stopwatch watch_;
};

}  // namespace

Finding shrink(Tester& tester, Finding finding, double seconds) {
  return Shrinker(tester, std::move(finding), seconds).run();
}

}  // namespace gridbfs::stress
