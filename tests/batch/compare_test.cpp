#include <thread>

#include "batch/compare/render.hpp"
#include "kernels/shark/shark.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

using batch::compare::speedup;

TEST(Statistics, MedianAndSpreadOfKnownSamples) {
  EXPECT_EQ(batch::compare::median({5}), 5);
  EXPECT_EQ(batch::compare::median({9, 1, 1000}), 9);
  EXPECT_EQ(batch::compare::median({4, 1, 3, 2}), 2.5);
  EXPECT_DOUBLE_EQ(batch::compare::spread({10, 9, 500, 11, 1}), 0.1);
}

// The ranks and confidences are those of the sign test's tables.
TEST(Statistics, TheIntervalIsTheSignTests) {
  for (const auto& [pairs, rank, confidence] : {std::tuple(1, 1, 0.0),
                                                {5, 1, 0.9375},
                                                {6, 1, 0.96875},
                                                {9, 2, 0.9609375},
                                                {20, 6, 0.958611}}) {
    std::vector<double> baseline;
    for (int k = pairs; k > 0; --k) baseline.push_back(2.0 * k);
    const batch::compare::Ratio ratio = speedup(baseline, std::vector<double>(pairs, 2));
    EXPECT_EQ(ratio.value, (pairs + 1) / 2.0);
    EXPECT_EQ(ratio.low, rank);
    EXPECT_EQ(ratio.high, pairs + 1 - rank);
    EXPECT_NEAR(ratio.confidence, confidence, 1e-6);
  }
}

TEST(Statistics, ADifferenceWithinTheNoiseIsATie) {
  const std::vector<double> steady(9, 100);
  EXPECT_TRUE(speedup(steady, std::vector<double>{90, 110, 95, 105, 92, 93, 94, 91, 96}).is_tie());
  EXPECT_FALSE(speedup(steady, std::vector<double>{90, 900, 95, 89, 92, 93, 94, 91, 96}).is_tie());
  EXPECT_TRUE(speedup(steady, std::vector<double>(9, 99)).is_tie());
  EXPECT_TRUE(speedup(std::vector<double>{100}, std::vector<double>{50}).is_tie());
}

TEST(Statistics, PairingCancelsADriftThatFallsOnBoth) {
  const batch::compare::Ratio ratio = speedup(std::vector<double>{10, 20, 40, 80, 160, 320},
                                              std::vector<double>{5, 10, 20, 40, 80, 160});
  EXPECT_EQ(ratio.low, 2);
  EXPECT_EQ(ratio.high, 2);
}

// One case in ten takes the first kernel thirty times as long, as on critical floors.
TEST(Statistics, AFamilysIntervalHoldsTheRatioOfItsMeans) {
  const double truth = (0.9 + 0.1 * 30) / 2;
  int held = 0;
  for (int seed = 0; seed < 200; ++seed) {
    core::Random random(28, seed);
    std::vector<double> uneven(12);
    for (int k = 0; k < 300; ++k) uneven[k % 12] += random.below(10) == 0 ? 30 : 1;
    const auto ratio = batch::compare::speedup_on_family(uneven, std::vector<double>(12, 50), 0);
    held += ratio.low <= truth && truth <= ratio.high ? 1 : 0;
    ASSERT_LT(ratio.high / ratio.low, 3);
  }
  EXPECT_GE(held, 180);
  EXPECT_FALSE(batch::compare::speedup_on_family(std::vector{9.0, 9.0}, std::vector{1.0, 1.0}, 0)
                   .can_tell());
}

TEST(Sheets, SentencesFollowTheIntervals) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset{.puzzle = &shark, .family = &shark.families[1]};
  std::vector<batch::compare::Comparison> columns;
  for (const auto& [n, low, high] :
       {std::tuple(4, 1.1, 1.3), {8, 0.9, 1.2}, {16, 0.5, 0.7}, {32, 0.2, 0.3}}) {
    auto& column = columns.emplace_back(batch::compare::Comparison{
        .dataset = &dataset, .timed_cases = 77, .baseline = "reset", .max_n = n});
    column.ranking.push_back({.candidate = {"reset", "reset"},
                              .place = 0,
                              .seconds = {1},
                              .case_seconds = 1,
                              .ties_with_best = n == 8});
    column.ranking.push_back({.candidate = {"copy", "copy"},
                              .place = 1,
                              .seconds = {1},
                              .case_seconds = 1,
                              .speedup = {(low + high) / 2, low, high, 0.95},
                              .ties_with_best = n == 8});
  }
  const std::string text = batch::compare::sheets_text(columns, {true, "reset"}, {});
  EXPECT_THAT(
      text,
      HasSubstr(
          "copy is ahead of reset at N=4; level with it at N=8; behind it at N=16 and 32.\n"));
  EXPECT_THAT(text, ::testing::ContainsRegex(
                        "copy +1.20× +1.05× .*\n +1.10–1.30 +0.900–1.20 .*\n.cases. +77 "));
  EXPECT_THAT(batch::compare::sheets_text(columns, {true, ""}, {}),
              HasSubstr("At N=8 no winner is clear among reset and copy.\n"));
  EXPECT_THAT(batch::compare::sheets_chart(columns, {true, "reset"}),
              HasSubstr("The speed-up over reset"));
}

TEST(WorkClock, CountsTheWorkOfEveryThread) {
  const batch::compare::WorkClock clock;
  std::thread([] {
    while (batch::cpu_seconds() < 0.05) {
    }
  }).join();
  EXPECT_GE(clock.turn().seconds, 0.04);
}

class Measure : public Sandbox {
 protected:
  static batch::compare::Dataset load(int memory_mb = 256, std::uint64_t seed = 1) {
    batch::compare::Loaded loaded = batch::compare::load({.paths = {"d"}}, memory_mb, seed);
    EXPECT_TRUE(loaded.are_valid);
    return std::move(loaded.datasets.at(0));
  }

  static batch::compare::Comparison measure(const batch::compare::Dataset& dataset,
                                            std::initializer_list<const core::Kernel*> kernels,
                                            double budget = 1000) {
    std::vector<batch::compare::Candidate> candidates;
    for (const core::Kernel* kernel : kernels) {
      candidates.push_back(batch::compare::candidate_of(*kernel, core::choose_isa()));
    }
    return batch::compare::measure(
        dataset, candidates, {.repetitions = 2, .budget_seconds = budget, .least_seconds = 1e-9},
        [](const std::string&, double) {});
  }

  static const core::Kernel* rung(std::string_view name) {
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
  EXPECT_THAT([&] { measure(load(), {rung("bitset"), &faulty}); },
              ::testing::ThrowsMessage<batch::compare::Disagreement>(
                  "d/2.in: case 2: the kernels disagree: bitset gives 1, faulty gives 77"));
}

TEST_F(Measure, EachRepetitionOnAFamilyHasOtherCasesAndAllAreChecked) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset =
      batch::compare::generate(shark, shark.families[1], 5, 9, 1);
  const batch::compare::Comparison comparison = measure(dataset, {rung("epoch")});
  EXPECT_EQ(std::pair(comparison.turns.at(1).first, comparison.turns.at(1).count),
            std::pair(4UL, 5UL));
  const auto wrong_in_the_second_group = [](const core::Job& job) {
    shark::solve_epoch(job);
    if (job.grids.size() == 5) job.answers.set(4, 777);
  };
  const core::Kernel faulty{"faulty", 99, "cells", core::scalar(wrong_in_the_second_group), ""};
  EXPECT_THAT(
      [&] { measure(dataset, {rung("epoch"), &faulty}); },
      ::testing::ThrowsMessage<batch::compare::Disagreement>(HasSubstr("--count 9': case 9")));
}

TEST_F(Measure, ASharedCoreWidensTheIntervalsOfAFamily) {
  /// It takes the same time for every case, so the cases and the noise widen nothing.
  struct Steady : batch::compare::Timed {
    explicit Steady(double each) : seconds(each) {}
    double warm_up(double /*budget*/, batch::compare::CaseRange /*cases*/) override { return 1; }
    batch::compare::Turn time(const batch::compare::TurnPlan& /*plan*/) override {
      return {seconds, seconds};
    }
    double seconds;
  };
  const auto steady = [](const std::string& name, double seconds) {
    return batch::compare::Candidate{name, name, "scalar", 99, [=](const auto&, auto&) {
                                       return std::make_unique<Steady>(seconds);
                                     }};
  };
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset =
      batch::compare::generate(shark, shark.families[1], 5, 6, 1);
  const auto text_with = [&](double (*probe)()) {
    const batch::compare::Comparison comparison = batch::compare::measure(
        dataset, {steady("slow", 1.3), steady("fast", 1)}, {.repetitions = 6, .probe = probe},
        [](const std::string&, double) {});
    return batch::compare::sheets_text({&comparison, 1}, {false, "slow"}, {});
  };

  const std::string alone = text_with([] { return 1e-6; });
  EXPECT_THAT(alone, HasSubstr("winner on feast: fast\n"));
  EXPECT_THAT(alone, HasSubstr("1.18–1.44"));
  EXPECT_THAT(alone, ::testing::Not(HasSubstr("shared")));

  const std::string shared = text_with([] {
    static int calls = 0;
    return ++calls % 100 == 0 ? 1e-6 : 2e-6;
  });
  EXPECT_THAT(shared, HasSubstr("on feast, no winner is clear among slow and fast\n"));
  EXPECT_THAT(shared, HasSubstr("0.848–1.99"));
  EXPECT_THAT(shared, HasSubstr("Other work shared the CPU's core"));
}

TEST_F(Measure, CountersAreThoseOfOneWarmPass) {
  write("d/1.in", kBoard);  // one search, on 5 rows of 4 padded cells
  const batch::compare::Dataset dataset = load();
  const core::Work copying =
      measure(dataset, {rung("copy-flat")}).ranking.at(0).work.value_or(core::Work{});
  const core::Work clearing =
      measure(dataset, {rung("reset-buffer")}).ranking.at(0).work.value_or(core::Work{});
  EXPECT_EQ(std::tuple(copying.allocations, copying.bytes_copied, copying.bytes_cleared),
            std::tuple(0, 20, 0));
  EXPECT_EQ(std::tuple(clearing.allocations, clearing.bytes_copied, clearing.bytes_cleared),
            std::tuple(0, 0, 20));
  EXPECT_EQ(copying.visited, 7U);  // the cells nearer than the fish
  EXPECT_EQ(clearing.visited, 7U);
}

TEST_F(Measure, KernelsThatCannotTakeTheDataAreLeftOut) {
  write("d/1.in", generated("shark", "feast", 33));
  const batch::compare::Comparison comparison =
      measure(load(), {rung("copy-map"), rung("lanes")}, -1);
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
  EXPECT_THAT(measure(load(), {&slow}, 0.5).left_out, IsEmpty());
}

TEST_F(Measure, TheChartShowsTheTablesFiguresAndMarksTies) {
  write("d/1.in", kBoard);
  const batch::compare::Dataset dataset = load();
  batch::compare::Comparison comparison{.dataset = &dataset, .baseline = "b"};
  // In two pairs of three the second is faster, yet its median is the higher.
  comparison.ranking.resize(2);
  comparison.ranking[0].seconds = {2, 4, 9};
  comparison.ranking[0].case_seconds = 4;
  comparison.ranking[1].case_seconds = 5;
  comparison.ranking[0].speedup.value = 0.9;
  comparison.ranking[1].seconds = {1, 5, 8};
  comparison.ranking[1].ties_with_previous = true;
  comparison.ranking[1].candidate.name = "b";
  const std::string chart = batch::compare::ranking_chart({&comparison, 1});
  EXPECT_THAT(chart, HasSubstr("font-weight=\"bold\">0.900× tie<"));
  EXPECT_THAT(batch::compare::ranking_text({&comparison, 1}, {}), HasSubstr(" 0.900× "));
  EXPECT_THAT(chart, HasSubstr("\"start\">1.00× tie<"));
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
