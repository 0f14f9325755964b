#include <thread>

#include "batch/timing/measure.hpp"
#include "batch/timing_report/render.hpp"
#include "kernels/shark/shark.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

TEST(ComparisonTables, SentencesFollowTheIntervals) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset{.puzzle = &shark, .family = &shark.families[1]};
  std::vector<batch::compare::Comparison> columns;
  for (const auto& [n, low, high] : {std::tuple(4, 1.1, 1.3),
                                     {8, 0.9, 1.2},
                                     {12, 0.98, 1.01},
                                     {16, 0.5, 0.7},
                                     {32, 0.01, 0.03}}) {
    auto& column =
        columns.emplace_back(batch::compare::Comparison{.dataset = &dataset,
                                                        .timed_cases = 77,
                                                        .baseline = "reset",
                                                        .warnings = {n < 16 ? "small" : "large"},
                                                        .max_n = n});
    column.ranking.push_back({.candidate = {"reset", "reset"},
                              .position = 0,
                              .samples = {{1, 1}},
                              .case_seconds = 1,
                              .ties_with_best = n == 8});
    column.ranking.push_back({.candidate = {"copy", "copy"},
                              .position = 1,
                              .samples = {{1, 1}},
                              .case_seconds = 1,
                              .speedup = {(low + high) / 2, low, high, 0.95},
                              .ties_with_best = n == 8});
  }
  const std::string text = batch::compare::tables_text(columns, {true, "reset"}, {});
  EXPECT_THAT(text, HasSubstr("copy is faster than reset at N=4; tied with it at N=12; slower than "
                              "it at N=16 and 32; cannot be told from it at N=8.\n"));
  EXPECT_THAT(
      text, HasSubstr("\nwarning at N=4, N=8 and N=12: small\nwarning at N=16 and N=32: large\n"));
  EXPECT_THAT(text, ::testing::ContainsRegex(
                        "copy +1.20× +1.05× .*\n +1.10–1.30 +0.900–1.20 .*\n.cases. +77 "));
  EXPECT_THAT(batch::compare::tables_text(columns, {true, ""}, {}),
              HasSubstr("From N=8, reset and copy cannot be ranked.\n"));
  for (const char* label :
       {">Speed against reset (logarithmic)<", ">The size N (logarithmic)<", ">50× slower<"})
    EXPECT_THAT(batch::compare::render_chart(columns, {true, "reset"}), HasSubstr(label));
}

class Measure : public ShellFixture {
 protected:
  static batch::compare::Dataset load(int memory_mb = 256, std::uint64_t seed = 1) {
    batch::compare::LoadedDatasets loaded = batch::compare::load({.paths = {"d"}}, memory_mb, seed);
    EXPECT_TRUE(loaded.all_valid);
    return std::move(loaded.datasets.at(0));
  }

  static batch::compare::Comparison measure(batch::compare::Dataset& dataset,
                                            std::initializer_list<const core::Kernel*> kernels,
                                            double budget = 1000, int count = 0) {
    std::vector<batch::compare::Candidate> candidates;
    for (const core::Kernel* kernel : kernels) {
      candidates.push_back(batch::compare::candidate_of(*kernel, core::choose_isa()));
    }
    return batch::compare::measure(dataset, candidates,
                                   {.repetitions = 2, .budget_seconds = budget, .count = count},
                                   [](const std::string&, double) {});
  }

  static const core::Kernel* builtin(std::string_view name) {
    return core::find_named(core::puzzle_named("shark").kernels, name);
  }
};

void solve_wrongly_at_size_4(const core::Job& job) {
  shark::solve_epoch(job);
  for (std::size_t k = 0; k < job.grids.size(); ++k) {
    if (job.grids[k].n == 4) job.answers.set(k, 77);
  }
}

TEST_F(Measure, ADisagreementNamesTheFileAndBothKernels) {
  write("d/1.in", kBoard);
  write("d/2.in", std::string(kBoard) + "4\n9 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n");
  const core::Kernel faulty{"faulty", 99, "cells", core::scalar(solve_wrongly_at_size_4), ""};
  batch::compare::Dataset dataset = load();
  EXPECT_THAT([&] { measure(dataset, {builtin("bitset"), &faulty}); },
              ::testing::ThrowsMessage<batch::compare::Disagreement>(
                  "d/2.in: case 2: the kernels disagree: auto gives 1, faulty gives 77"));
}

// A trial takes the first 512 cases, and so only a repetition meets the last.
TEST_F(Measure, EachRepetitionOnAFamilyHasOtherCasesAndAllAreChecked) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  static const core::OwnedGrid last = core::generate(shark.families[1], 5, 1, 1999);
  batch::compare::Dataset dataset = batch::compare::generate(shark, shark.families[1], 5, 0, 1);
  const batch::compare::Comparison comparison = measure(dataset, {builtin("auto")}, 1000, 2000);
  for (const batch::compare::Sample& sample : comparison.ranking.at(0).samples)
    EXPECT_EQ(sample.cases, 1000);
  const auto wrong_in_the_last_case = [](const core::Job& job) {
    shark::solve_epoch(job);
    if (core::copy_of(job.grids.back()) == last) job.answers.set(job.grids.size() - 1, 777);
  };
  const core::Kernel faulty{"faulty", 99, "cells", core::scalar(wrong_in_the_last_case), ""};
  EXPECT_THAT([&] { measure(dataset, {builtin("epoch"), &faulty}, 1000, 2000); },
              ::testing::ThrowsMessage<batch::compare::Disagreement>(
                  HasSubstr("--count 2000': case 2000")));
}

TEST_F(Measure, AKernelThatNeverEndsIsLeftOut) {
  write("d/1.in", kBoard);
  const auto spin = [](const core::Job& /*job*/) {
    while (batch::cpu_seconds() < 1000) {
    }
  };
  const core::Kernel endless{"endless", 99, "cells", core::scalar(spin), ""};
  batch::compare::Dataset dataset = load();
  const batch::compare::Comparison comparison = measure(dataset, {&endless, builtin("epoch")}, 0.2);
  ASSERT_EQ(comparison.left_out.size(), 1U);
  EXPECT_TRUE(comparison.left_out[0].is_too_slow);
  EXPECT_EQ(comparison.ranking.at(0).candidate.name, "epoch");
}

TEST_F(Measure, CountersAreThoseOfOneWarmPass) {
  write("d/1.in", kBoard);  // one search, on 5 rows of 4 padded cells
  batch::compare::Dataset dataset = load();
  const core::Work copying =
      measure(dataset, {builtin("copy-flat")}).ranking.at(0).work.value_or(core::Work{});
  const core::Work clearing =
      measure(dataset, {builtin("reset-buffer")}).ranking.at(0).work.value_or(core::Work{});
  EXPECT_EQ(std::tuple(copying.allocations, copying.bytes_copied, copying.bytes_cleared),
            std::tuple(0, 20, 0));
  EXPECT_EQ(std::tuple(clearing.allocations, clearing.bytes_copied, clearing.bytes_cleared),
            std::tuple(0, 0, 20));
  EXPECT_EQ(copying.visited, 7U);  // the cells nearer than the fish
  EXPECT_EQ(clearing.visited, 7U);
}

TEST_F(Measure, KernelsThatCannotTakeTheDataAreLeftOut) {
  write("d/1.in", generated("shark", "feast", 33));
  batch::compare::Dataset dataset = load();
  const batch::compare::Comparison comparison =
      measure(dataset, {builtin("copy-map"), builtin("lanes")}, -1);
  ASSERT_EQ(comparison.left_out.size(), 2U);
  EXPECT_THAT(comparison.left_out[0].reason, HasSubstr("--budget"));
  EXPECT_THAT(comparison.left_out[1].reason, HasSubstr("N up to 32, and the data has N=33"));
}

void solve_slowly_when_counted(const core::Job& job) {
  if (job.work != nullptr) std::this_thread::sleep_for(std::chrono::milliseconds(600));
  shark::solve_epoch(job);
}

TEST_F(Measure, TheBudgetIsForThePassThatIsTimed) {
  write("d/1.in", kBoard);
  const core::Kernel slow{"slow", 99, "cells", core::scalar(solve_slowly_when_counted), ""};
  batch::compare::Dataset dataset = load();
  EXPECT_THAT(measure(dataset, {&slow}, 0.5).left_out, IsEmpty());
}

TEST_F(Measure, RatioIsPrintedWhateverTheStanding) {
  write("d/1.in", kBoard);
  const batch::compare::Dataset dataset = load();
  batch::compare::Comparison comparison{.dataset = &dataset, .baseline = "b"};
  comparison.ranking.push_back({.candidate = {"a", "a"},
                                .samples = {{1, 1}},
                                .case_seconds = 1,
                                .speedup = {1.08, 0.99, 1.18, 0.95}});
  comparison.ranking.push_back({.candidate = {"b", "b"},
                                .samples = {{1, 1}},
                                .case_seconds = 1.08,
                                .ties_with_previous = true});
  comparison.ranking.push_back({.candidate = {"c", "c"},
                                .samples = {{2, 1}},
                                .case_seconds = 2,
                                .speedup = {0.54, 0.5, 0.58, 0.95}});
  const std::string chart = batch::compare::render_chart({&comparison, 1}, {});
  EXPECT_THAT(chart, HasSubstr("font-weight=\"bold\">1.08× tie<"));
  EXPECT_THAT(chart, HasSubstr(">1.85× slower<"));
  const std::string table = batch::compare::ranking_text({&comparison, 1}, {});
  EXPECT_THAT(table, HasSubstr(" 1.08× 0.990–1.18   cannot tell "));
  EXPECT_THAT(table, HasSubstr(" 1.00×              baseline "));
  EXPECT_THAT(table, HasSubstr(" 0.540× 0.500–0.580  slower "));
}

TEST_F(Measure, TooMuchDataGivesASeededSampleFromAllOfIt) {
  write("d/1.in", repeated(generated("shark", "feast", 100), 400));
  const auto numbers = [](const batch::compare::Dataset& dataset) {
    std::vector<std::size_t> kept;
    for (const batch::compare::Origin& origin : dataset.origins) kept.push_back(origin.case_number);
    return kept;
  };
  const batch::compare::Dataset dataset = load(1);
  EXPECT_EQ(dataset.cases, 400U);
  EXPECT_NEAR(static_cast<double>(dataset.grids.size()), 100, 5);
  EXPECT_GT(numbers(dataset).back(), 350U);
  EXPECT_EQ(numbers(dataset), numbers(load(1)));
  EXPECT_NE(numbers(dataset), numbers(load(1, 2)));
}

}  // namespace
}  // namespace gridbfs::test
