#include "batch/timing/dataset.hpp"

#include <map>
#include <set>

#include "batch/grading/suite.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Gives each case a random key, and keeps the lowest keys that fit the memory.
class Reservoir {
 public:
  struct Case {
    std::uint64_t key;
    std::size_t ordinal;
    const core::Puzzle* puzzle;
    Origin origin;
    core::OwnedGrid input;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(Case) + origin.path.size() + input.values.size();
    }
  };

  Reservoir(int memory_mb, std::uint64_t seed)
      : limit_(static_cast<std::size_t>(memory_mb) << 20), random_(seed, 0) {}

  void offer(const core::Puzzle& puzzle, core::Grid grid, Origin origin) {
    const std::uint64_t key = random_.next();
    const std::size_t ordinal = offered_++;
    if (key > ceiling_) return;
    heap_.push_back({key, ordinal, &puzzle, std::move(origin), core::copy_of(grid)});
    bytes_ += heap_.back().bytes();
    std::ranges::push_heap(heap_, {}, &Case::key);
    for (; bytes_ > limit_ && heap_.size() > 1; heap_.pop_back()) {
      std::ranges::pop_heap(heap_, {}, &Case::key);
      bytes_ -= heap_.back().bytes();
      ceiling_ = heap_.back().key;
    }
  }

  /// `dataset_for(puzzle, n)` says where a case goes.
  void move_into(auto dataset_for) {
    std::ranges::sort(heap_, {}, &Case::ordinal);
    for (Case& one : heap_) {
      Dataset& dataset = dataset_for(*one.puzzle, one.input.n);
      dataset.puzzle = one.puzzle;
      dataset.grids.add(one.input.view());
      dataset.origins.push_back(std::move(one.origin));
      one.input = {};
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

Spans Dataset::spans(CaseRange range) const {
  Spans all;
  std::span<const core::Grid> rest = grids.grids().subspan(range.first);
  for (rest = rest.first(std::min(range.count, rest.size())); !rest.empty();) {
    std::size_t count = 0;
    for (std::size_t values = 0;
         count < std::min(rest.size(), kSpan.cases) && values < kSpan.values; ++count)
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
    if (values >= kValuesPastLearning) return false;
  }
  return true;
}

std::string Dataset::name(char between, std::string_view before_size) const {
  std::string out(puzzle->name);
  if (is_generated()) (out += between) += family->name;
  return size == 0 ? out : fmt::format("{}{}{}{}", out, between, before_size, size);
}

std::string Dataset::place_of(std::size_t index) const {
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

Loaded load(const BatchOptions& options, int memory_mb, std::uint64_t seed, bool by_size) {
  std::map<std::pair<std::size_t, int>, Dataset> datasets;
  const auto dataset_for = [&](const core::Puzzle& puzzle, int n) -> Dataset& {
    Dataset& dataset = datasets[{index_of(puzzle), by_size ? n : 0}];
    dataset.size = by_size ? n : 0;
    return dataset;
  };
  Reservoir sample(memory_mb, seed);
  std::map<Dataset*, std::string> last_file;
  Loaded all;
  const BatchSummary summary = load_cases(options, [&](const LoadedCases& loaded) {
    double values = 0;
    for (const core::Grid grid : loaded.grids) values += static_cast<double>(grid.values.size());
    for (std::size_t number = loaded.first_number; const core::Grid grid : loaded.grids) {
      Dataset& dataset = dataset_for(loaded.puzzle, grid.n);
      if (std::exchange(last_file[&dataset], loaded.path) != loaded.path || number == 1)
        ++dataset.files;
      ++dataset.cases;
      const double share = static_cast<double>(grid.values.size()) / values;
      dataset.read_seconds += share * loaded.read_seconds;
      dataset.parse_seconds += share * loaded.parse_seconds;
      sample.offer(loaded.puzzle, grid, {loaded.path, number++});
    }
  });
  all.are_valid = summary.failures == 0;
  sample.move_into(dataset_for);
  for (auto& [key, dataset] : datasets) {
    if (dataset.puzzle != nullptr) all.datasets.push_back(std::move(dataset));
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
  dataset.grids.reserve(range.count * dataset.puzzle->syntax.value_count(n));
  for (std::size_t k = range.first; k < range.first + range.count; ++k)
    dataset.grids.add(core::generate(*dataset.family, n, dataset.seed, k).view());
  dataset.cases = range.count;
}

std::size_t cases_in_a_span(const core::Puzzle& puzzle, int n) {
  const std::size_t values = puzzle.syntax.value_count(n);
  return std::min(kSpan.cases, (kSpan.values + values - 1) / values);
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
