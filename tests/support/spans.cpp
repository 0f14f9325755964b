#include "tests/support/spans.hpp"

#include <cstring>
#include <optional>

#include <fmt/format.h>

#include "kernels/text/contest_format.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

void fill(void* memory, std::size_t bytes, Poison poison) {
  if (!poison.is_random) {
    std::memset(memory, poison.pattern, bytes);
    return;
  }
  // Repeating one random block is much faster than generating every byte, especially under a
  // sanitizer.
  std::array<std::uint64_t, 509> noise{};
  core::Random random(poison.pattern, bytes);
  for (std::uint64_t& word : noise) word = random.next();
  for (std::size_t at = 0; at < bytes; at += sizeof noise)
    std::memcpy(static_cast<char*>(memory) + at, noise.data(), std::min(sizeof noise, bytes - at));
}

/// The SIMD kernels keep their lanes on the stack.
[[gnu::noinline]] void poison_stack(Poison poison) {
  std::array<char, std::size_t{192} << 10> frame;
  fill(frame.data(), frame.size(), poison);
  asm volatile("" : : "r"(frame.data()) : "memory");
}

/// One span in poisoned memory. The buffers are oversized, so no kernel reallocates them and
/// escapes the poison.
class PoisonedSpan {
 public:
  PoisonedSpan(const SpanCheck& check, int max_n, std::size_t max_cases) : poison_(check.poison) {
    for (const KnownCase* one : check.cases) {
      if (one->grid.n > max_n || cases_.size() == max_cases) continue;
      cases_.push_back(one);
      grids_.add(one->grid.view());
      largest_ = std::max(largest_, one->grid.values.size());
    }
    answers_.want_paths(check.wants_paths);
  }

  /// Returns the index of the first case whose result fails `is_correct`, if any.
  std::optional<std::size_t> find_wrong(core::Solve* solve, auto is_correct) {
    const std::size_t bytes = 64 * largest_ + (std::size_t{64} << 10);
    for (core::Buffer& buffer : scratch_) fill(buffer.reserve<char>(bytes), bytes, poison_);
    answers_.reset(cases_.size());
    const std::size_t labels = grids_.bytes() + 1024;
    fill(answers_.reserve_path(labels), labels * sizeof(std::uint32_t), poison_);
    poison_stack(poison_);
    solve({grids_.grids(), answers_, scratch_, nullptr});
    for (std::size_t k = 0; k < cases_.size(); ++k) {
      if (!is_correct(*cases_[k], answers_[k])) return k;
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string describe(const core::Puzzle& puzzle, std::size_t k) const {
    return fmt::format("case {} of {} gives {}, and the oracle {}:\n{}", k + 1, cases_.size(),
                       answers_[k].value, cases_[k]->value,
                       text::format_input(puzzle, cases_[k]->grid.view()));
  }

 private:
  Poison poison_;
  std::vector<const KnownCase*> cases_;
  core::GridList grids_;
  std::size_t largest_ = 0;
  core::Scratch scratch_;
  core::Answers answers_;
};

std::string difference_of(const core::Puzzle& puzzle, const core::Kernel& kernel,
                          const SpanCheck& check, auto is_correct) {
  PoisonedSpan poisoned =
      kernel.is_vector()
          ? PoisonedSpan(check, kernel.max_n, check.cases.size())
          : PoisonedSpan(check, std::min(kernel.max_n, check.max_scalar_n), check.max_scalar_cases);
  for (const core::Isa isa : core::usable_isas()) {
    if (const auto wrong = poisoned.find_wrong(kernel.builds[index_of(isa)], is_correct))
      return fmt::format("{} on {}: {}", kernel.name, name_of(isa),
                         poisoned.describe(puzzle, *wrong));
    if (!kernel.is_vector()) break;
  }
  return {};
}

}  // namespace

KnownCase::KnownCase(const core::Puzzle& puzzle, core::OwnedGrid its_grid)
    : grid(std::move(its_grid)) {
  const std::string name(puzzle.name);
  const std::string input = text::format_input(puzzle, grid.view());
  for (const int label : oracle::route(name, input)) route.push_back(label);
  value = puzzle.syntax.has_path ? std::ssize(route) : std::stoll(oracle::solve(name, input));
}

std::string first_difference(const core::Puzzle& puzzle, const SpanCheck& check) {
  const auto has_route = [](const KnownCase& known, core::AnswerView answer) {
    return std::ranges::equal(answer.path, known.route);
  };
  const auto has_answer = [&](const KnownCase& known, core::AnswerView answer) {
    if (answer.value != known.value) return false;
    if (!puzzle.syntax.has_path) return true;
    return answer.goal == known.route.back() && (!check.wants_paths || has_route(known, answer));
  };
  for (const core::Kernel& kernel : puzzle.kernels) {
    std::string difference = difference_of(puzzle, kernel, check, has_answer);
    if (!difference.empty()) return difference;
  }
  for (const KnownCase* known :
       std::span(check.cases).first(std::min(check.cases.size(), check.max_scalar_cases))) {
    core::Answers plain;
    plain.want_paths(check.wants_paths);
    plain.reset(1);
    puzzle.solve_reference(known->grid.view(), plain);
    if (!has_answer(*known, plain[0]))
      return "plain:\n" + text::format_input(puzzle, known->grid.view());
  }
  if (puzzle.route_finder == nullptr || !check.wants_paths) return {};
  return difference_of(puzzle, *puzzle.route_finder, check, has_route);
}

}  // namespace gridbfs::test
