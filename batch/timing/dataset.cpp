#include "batch/timing/dataset.hpp"

#include <map>
#include <set>

#include "batch/grading/suite.hpp"
#include "batch/timing/cpu_timer.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Reservoir sampling: each case gets a random key, and the lowest keys that fit the memory stay.
class Reservoir {
 public:
  struct Case {
    std::uint64_t key;
    std::size_t ordinal;
    Dataset* dataset;
    Origin origin;
    core::OwnedGrid input;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(Case) + origin.path.size() + input.values.size();
    }
  };

  Reservoir(int memory_mb, std::uint64_t seed)
      : limit_(static_cast<std::size_t>(memory_mb) << 20), random_(seed, 0) {}

  void offer(Dataset& dataset, core::Grid grid, Origin origin) {
    const std::uint64_t key = random_.next();
    const std::size_t ordinal = offered_++;
    if (key > ceiling_) return;
    heap_.push_back({key, ordinal, &dataset, std::move(origin), core::copy_of(grid)});
    bytes_ += heap_.back().bytes();
    std::ranges::push_heap(heap_, {}, &Case::key);
    for (; bytes_ > limit_ && heap_.size() > 1; heap_.pop_back()) {
      std::ranges::pop_heap(heap_, {}, &Case::key);
      bytes_ -= heap_.back().bytes();
      ceiling_ = heap_.back().key;
    }
  }

  /// Moves the sampled cases into their datasets, in the order in which they were offered.
  void flush() {
    std::ranges::sort(heap_, {}, &Case::ordinal);
    for (Case& kept : heap_) {
      kept.dataset->grids.add(kept.input.view());
      kept.dataset->origins.push_back(std::move(kept.origin));
      kept.input = {};
    }
  }

 private:
  std::size_t limit_;
  core::Random random_;
  std::vector<Case> heap_;
  std::size_t bytes_ = 0;
  std::size_t offered_ = 0;
  std::uint64_t ceiling_ = std::numeric_limits<std::uint64_t>::max();
};

}  // namespace

Spans Dataset::spans(CaseRange range, std::size_t max_cases) const {
  Spans all;
  std::span<const core::Grid> rest = grids.grids().subspan(range.first);
  for (rest = rest.first(std::min(range.count, rest.size())); !rest.empty();) {
    std::size_t count = 0;
    for (std::size_t values = 0; count < std::min(rest.size(), max_cases) && values < kSpan.values;
         ++count)
      values += rest[count].values.size();
    all.push_back(rest.first(count));
    rest = rest.subspan(count);
  }
  return all;
}

bool Dataset::is_small() const {
  std::set<std::string_view> seen;
  std::size_t values = 0;
  for (const core::Grid& grid : grids.grids()) {
    if (seen.insert(grid.bytes()).second) values += grid.values.size();
    if (values >= kValuesToDefeatPredictor) return false;
  }
  return true;
}

std::string Dataset::name(char separator, std::string_view size_prefix) const {
  std::string out(puzzle->name);
  if (is_generated()) out += separator + std::string(family->name);
  return size == 0 ? out : fmt::format("{}{}{}{}", out, separator, size_prefix, size);
}

std::string Dataset::location_of(std::size_t index) const {
  const Origin origin = origin_of(index);
  return fmt::format("{}: case {}", origin.path, origin.case_number);
}

Origin Dataset::origin_of(std::size_t index) const {
  if (!is_generated()) return origins[index];
  return {fmt::format("'gridbfs gen {} --family {}{} --seed {} --count {}'", puzzle->name,
                      family->name, size != 0 ? fmt::format(" --size {}", size) : "", seed,
                      first_index + grids.size()),
          first_index + index + 1};
}

LoadedDatasets load(const BatchOptions& options, int memory_mb, std::uint64_t seed, bool by_size) {
  std::map<std::pair<std::size_t, int>, Dataset> datasets;
  Reservoir sample(memory_mb, seed);
  std::map<Dataset*, std::string> last_file;
  const CpuTimer timer;
  const BatchSummary summary = load_cases(options, [&](const LoadedCases& loaded) {
    double values = 0;
    for (const core::Grid grid : loaded.grids) values += static_cast<double>(grid.values.size());
    for (std::size_t number = loaded.first_number; const core::Grid grid : loaded.grids) {
      const int size = by_size ? grid.n : 0;
      Dataset& dataset = datasets[{index_of(loaded.puzzle), size}];
      dataset.puzzle = &loaded.puzzle;
      dataset.size = size;
      if (std::exchange(last_file[&dataset], loaded.path) != loaded.path || number == 1)
        ++dataset.files;
      ++dataset.cases;
      const double fraction = static_cast<double>(grid.values.size()) / values;
      dataset.read_seconds += fraction * loaded.read_seconds;
      dataset.parse_seconds += fraction * loaded.parse_seconds;
      sample.offer(dataset, grid, {loaded.path, number++});
    }
  });
  // The CPU clock is too slow to be read for each file, so the wall times are scaled to it.
  const Sample loading = timer.sample(1);
  const double cpu_fraction = std::min(loading.seconds / loading.wall_seconds, 1.0);
  sample.flush();
  LoadedDatasets all{.all_valid = summary.failures == 0};
  for (auto& [key, dataset] : datasets) {
    dataset.read_seconds *= cpu_fraction;
    dataset.parse_seconds *= cpu_fraction;
    if (dataset.grids.size() > 0) all.datasets.push_back(std::move(dataset));
  }
  return all;
}

Dataset generate(const core::Puzzle& puzzle, const core::Family& family, int size,
                 std::size_t count, std::uint64_t seed) {
  Dataset dataset{.puzzle = &puzzle, .family = &family, .seed = seed, .size = size};
  generate_range({0, count}, dataset);
  return dataset;
}

void generate_range(CaseRange range, Dataset& dataset) {
  const int n = dataset.generated_n();
  dataset.first_index = range.first;
  dataset.grids.truncate(0);
  dataset.grids.reserve(range.count * dataset.values_per_case());
  for (std::size_t k = range.first; k < range.first + range.count; ++k)
    dataset.grids.add(core::generate(*dataset.family, n, dataset.seed, k).view());
  dataset.cases = range.count;
}

Dataset edge_cases(const core::Puzzle& puzzle, int max_n) {
  Dataset dataset{.puzzle = &puzzle};
  for (const auto& [name, input] : grading::suite(puzzle)) {
    if (input.n > max_n) break;
    dataset.grids.add(input.view());
    dataset.origins.push_back(
        {fmt::format("{}.in of 'gridbfs gen {} --suite'", name, puzzle.name), 1});
  }
  return dataset;
}

}  // namespace gridbfs::batch::compare
