#include "batch/compare/dataset.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "batch/dataset/walker.hpp"
#include "batch/run/pieces.hpp"
#include "batch/run/stopwatch.hpp"
#include "batch/testset/suite.hpp"

namespace gridbfs::compare {
namespace {

using batch::Stopwatch;

/// Adds the time of its reads to a total, which separates reading from parsing.
class TimedSource final : public text::Source {
 public:
  TimedSource(text::Source& source, double& seconds) : source_(source), seconds_(seconds) {}

  std::size_t read(char* to, std::size_t count) override {
    const Stopwatch watch;
    const std::size_t size = source_.read(to, count);
    seconds_ += watch.seconds();
    return size;
  }
  [[nodiscard]] std::optional<std::size_t> size() const override { return source_.size(); }

 private:
  text::Source& source_;
  double& seconds_;
};

/// Gives each case a random key, and keeps the lowest keys that fit the memory.
class Sample {
 public:
  struct Case {
    std::uint64_t key;
    std::size_t ordinal;
    const core::Puzzle* puzzle;
    Origin origin;
    core::OwnedGrid draft;

    [[nodiscard]] std::size_t bytes() const {
      return sizeof(Case) + origin.path.size() + draft.values.size();
    }
  };

  explicit Sample(const LoadOptions& options)
      : limit_(static_cast<std::size_t>(options.memory_mb) << 20), random_(options.seed, 0) {}

  void offer(const core::Puzzle& puzzle, core::Grid grid, Origin origin) {
    const std::uint64_t key = random_.next();
    const std::size_t ordinal = offered_++;
    if (key > ceiling_) return;
    heap_.push_back({key,
                     ordinal,
                     &puzzle,
                     std::move(origin),
                     {grid.n, {grid.values.begin(), grid.values.end()}}});
    bytes_ += heap_.back().bytes();
    std::ranges::push_heap(heap_, {}, &Case::key);
    for (; bytes_ > limit_ && heap_.size() > 1; heap_.pop_back()) {
      std::ranges::pop_heap(heap_, {}, &Case::key);
      bytes_ -= heap_.back().bytes();
      ceiling_ = heap_.back().key;
    }
  }

  [[nodiscard]] std::size_t offered() const { return offered_; }

  void withdraw_from(std::size_t ordinal) {
    if (ordinal == offered_) return;
    std::erase_if(heap_, [&](const Case& one) { return one.ordinal >= ordinal; });
    std::ranges::make_heap(heap_, {}, &Case::key);
    bytes_ = 0;
    for (const Case& one : heap_) bytes_ += one.bytes();
  }

  void move_into(std::vector<Dataset>& datasets) {
    std::ranges::sort(heap_, {}, &Case::ordinal);
    for (Case& one : heap_) {
      Dataset& dataset = datasets[index_of(*one.puzzle)];
      dataset.puzzle = one.puzzle;
      dataset.grids.add(one.draft.view());
      dataset.origins.push_back(std::move(one.origin));
      one.draft = {};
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

void load_file(const std::string& path, text::CaseReader& reader, core::GridList& scratch,
               Sample& sample, std::vector<Dataset>& datasets) {
  const Stopwatch whole;
  double sampling = 0;
  double reading = 0;
  double parsing = 0;
  std::size_t cases = 0;
  {
    batch::FileSource file(path);
    const double opened = whole.seconds();
    TimedSource source(file, reading);
    for (reader.open(source); reader.more();) {
      scratch.truncate(0);
      reader.read(scratch);
      const Stopwatch watch;
      sample.offer(*reader.puzzle(), scratch.grids().front(), {path, ++cases});
      sampling += watch.seconds();
    }
    parsing = whole.seconds() - opened - reading - sampling;
  }
  Dataset& dataset = datasets[index_of(*reader.puzzle())];
  dataset.read_seconds += whole.seconds() - parsing - sampling;
  dataset.parse_seconds += parsing;
  dataset.cases += cases;
  ++dataset.files;
}

}  // namespace

Spans Dataset::spans() const { return batch::pieces_of(grids.grids()); }

int Dataset::largest_n() const { return std::ranges::max(grids.grids(), {}, &core::Grid::n).n; }

std::vector<Dataset> load(const LoadOptions& options, const core::Selection& selection,
                          const std::function<void(const std::string& message)>& on_bad_file) {
  std::vector<Dataset> datasets(core::puzzles().size());
  batch::Walker walker(options.paths, {.globs = options.globs});
  text::CaseReader reader(selection.candidates(), selection.isa());
  core::GridList scratch;
  Sample sample(options);
  std::size_t files = 0;
  for (; const std::optional<batch::InputFile> input = walker.next(); ++files) {
    const std::size_t before = sample.offered();
    try {
      if (input->error != 0) throw batch::FileError(input->path(), "list", input->error);
      load_file(input->path(), reader, scratch, sample, datasets);
      continue;
    } catch (const InputError& error) {
      on_bad_file(batch::describe(input->path(), error));
    } catch (const batch::FileError& error) {
      on_bad_file(error.what());
    }
    sample.withdraw_from(before);
  }
  if (files == 0) throw no_input_error(walker);
  sample.move_into(datasets);
  std::erase_if(datasets, [](const Dataset& dataset) { return dataset.puzzle == nullptr; });
  return datasets;
}

Dataset generate(const core::Puzzle& puzzle, const core::Family& family, std::uint64_t seed) {
  const int n = puzzle.syntax.contest_max_n;
  const std::size_t count =
      std::max<std::size_t>(kValuesPastLearning / puzzle.syntax.value_count(n), 4);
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
  for (const auto& [name, input] : testset::suite(puzzle)) {
    if (input.n > max_n) break;
    dataset.grids.add(input.view());
    dataset.origins.push_back(
        {fmt::format("{}.in of 'gridbfs gen {} --suite'", name, puzzle.name), 1});
  }
  return dataset;
}

}  // namespace gridbfs::compare
