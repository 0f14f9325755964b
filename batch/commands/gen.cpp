// `gridbfs gen`: generates seeded random cases, or writes the built-in test suite.
#include <unordered_set>

#include "batch/commands/grading.hpp"
#include "batch/parallel/ordered_queue.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

void write_suite(const core::Puzzle& puzzle, const std::string& out) {
  make_directories(out);
  const std::vector<NamedCase> cases = suite(puzzle);
  for (const auto& [name, input] : cases) {
    const SolvedInput problem(puzzle, input.view());
    const std::string stem = as_prefix(out) += name;
    save_new(stem + ".in", problem.input_text());
    save_new(stem + ".out", problem.expected_text());
  }
  say("{} with their answers in {}", counted(cases.size(), "input"), out);
}

/// Returns the indices of a seed's first `count` distinct cases.
std::vector<std::size_t> distinct_cases(const core::Family& family, int n, std::uint64_t seed,
                                        std::size_t count) {
  // A family counts as exhausted after about a second of nothing but repeats.
  const std::size_t max_repeats = 100 + 50'000'000 / (50 + 2 * n * n);
  std::unordered_set<std::size_t> seen;
  std::vector<std::size_t> indices;
  for (std::size_t k = 0; indices.size() < count; ++k) {
    if (seen.insert(fingerprint(core::generate(family, n, seed, k))).second) indices.push_back(k);
    if (k - indices.back() > max_repeats)
      throw UsageError(
          "--unique: the family {} gives only {} of N={}, not {}; choose a larger --size or a "
          "smaller --count",
          family.name, counted(indices.size(), "different case"), n, count);
  }
  return indices;
}

/// Prints the texts of `count` cases, each of about `bytes`, in order. Blocks of cases are
/// generated in parallel, and the memory budget provides back-pressure.
void print_cases(std::size_t count, std::size_t bytes,
                 const std::function<std::string(std::size_t)>& text_of, int threads) {
  struct Block {
    std::size_t first;
    std::size_t end;
    Budget::Reservation reservation;
    std::string text{};
  };
  constexpr std::size_t kBlockBytes = std::size_t{128} << 10;
  constexpr std::size_t kMemoryFactor = 4;  // Allows for the working memory of the generator.
  const std::size_t step = std::max<std::size_t>(kBlockBytes / bytes, 1);
  const auto make = [&](Block& block) {
    block.text = text_of(block.first);
    for (std::size_t k = block.first + 1; k < block.end; ++k) block.text += text_of(k);
  };
  Pool pool(threads);
  Budget budget(memory_budget());
  OrderedQueue<Block> blocks(pool, make, [](const Block& block) { print(block.text); });
  if (count > 1) print("{}\n", count);
  for (std::size_t first = 0; first < count; first += step)
    blocks.push({first, std::min(first + step, count),
                 blocks.make_room(budget, kMemoryFactor * step * bytes)});
  blocks.finish();
}

}  // namespace

void generate(const core::Puzzle& puzzle, const GenOptions& wanted, std::uint64_t seed,
              const BatchOptions& options) {
  if (wanted.suite) return write_suite(puzzle, options.out);
  const core::Family* const family = wanted.family.empty()
                                         ? puzzle.families.data()
                                         : core::find_named(puzzle.families, wanted.family);
  if (family == nullptr) {
    throw UsageError("{} has no family '{}'; choose from {}", puzzle.name, wanted.family,
                     fmt::join(core::names_of(puzzle.families), ", "));
  }
  const int n = wanted.size == 0 ? puzzle.syntax.contest_max_n : wanted.size;
  if (n > puzzle.syntax.max_n)
    throw UsageError("--size for {} is at most {}", puzzle.name, puzzle.syntax.max_n);
  const auto distinct = distinct_cases(*family, n, seed, wanted.unique ? wanted.count : 0);
  // A file keeps the number that it has without --unique, so a name always means the same bytes.
  const auto index_of = [&](std::size_t k) { return wanted.unique ? distinct[k] : k; };
  const auto text_of = [&](std::size_t k) {
    return text::format_input(puzzle, core::generate(*family, n, seed, index_of(k)).view());
  };

  if (options.out.empty())
    return print_cases(wanted.count, 2 * puzzle.syntax.value_count(n), text_of, options.threads);
  make_directories(options.out);
  Pool(options.threads).for_each(wanted.count, [&](std::size_t k) {
    save_new(fmt::format("{}{}-{}-n{}-s{}-{}.in", as_prefix(options.out), puzzle.name, family->name,
                         n, seed, index_of(k) + 1),
             text_of(k));
  });
  say("{} in {}", counted(wanted.count, "file"), options.out);
}

}  // namespace gridbfs::batch::grading
