#include "batch/compare/dataset.hpp"

#include <fmt/format.h>

#include "batch/grading/suite.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Gives each case a random key, and keeps the lowest keys that fit the memory.
class Sample {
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

  Sample(int memory_mb, std::uint64_t seed)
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

  void move_into(std::vector<Dataset>& datasets) {
    std::ranges::sort(heap_, {}, &Case::ordinal);
    for (Case& one : heap_) {
      Dataset& dataset = datasets[index_of(*one.puzzle)];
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

std::string Dataset::place_of(std::size_t index) const {
  return fmt::format("{}: case {}", origins[index].path, origins[index].case_number);
}

Loaded load(const BatchOptions& options, int memory_mb, std::uint64_t seed) {
  std::vector<Dataset> datasets(core::puzzles().size());
  Sample sample(memory_mb, seed);
  const bool are_valid = load_cases(options, [&](const LoadedCases& loaded) {
    for (std::size_t number = loaded.first_number; const core::Grid grid : loaded.grids)
      sample.offer(loaded.puzzle, grid, {loaded.path, number++});
    Dataset& dataset = datasets[index_of(loaded.puzzle)];
    dataset.files += loaded.first_number == 1 ? 1 : 0;
    dataset.cases += loaded.grids.size();
    dataset.read_seconds += loaded.read_seconds;
    dataset.parse_seconds += loaded.parse_seconds;
  });
  sample.move_into(datasets);
  std::erase_if(datasets, [](const Dataset& dataset) { return dataset.puzzle == nullptr; });
  return {std::move(datasets), are_valid};
}

Dataset generate(const core::Puzzle& puzzle, const core::Family& family, int n, std::size_t count,
                 std::uint64_t seed) {
  if (count == 0)
    count = std::max<std::size_t>(kValuesPastLearning / puzzle.syntax.value_count(n), 4);
  const std::string command = fmt::format("'gridbfs gen {} --family {} --seed {} --count {}'",
                                          puzzle.name, family.name, seed, count);
  Dataset dataset{.puzzle = &puzzle, .family = family.name, .cases = count};
  for (std::size_t k = 0; k < count; ++k) {
    dataset.grids.add(core::generate(family, n, seed, k).view());
    dataset.origins.push_back({command, k + 1});
  }
  return dataset;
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
