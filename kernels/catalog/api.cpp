// The installed interface, on top of the catalog and the readers.

#include <fmt/format.h>

#include "gridbfs/gridbfs.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs {
namespace {

template <class Value>
void require_valid(const core::Puzzle& puzzle, int n, std::span<const Value> values) {
  const core::Syntax& syntax = puzzle.syntax;
  if (n < 1 || n > syntax.max_n)
    throw InputError({}, fmt::format("N is {}; {} takes 1 to {}", n, puzzle.name, syntax.max_n));
  if (values.size() != syntax.value_count(n)) {
    throw InputError({2, 1}, fmt::format("{} with N={} has {} values, not {}", puzzle.name, n,
                                         syntax.value_count(n), values.size()));
  }
  std::size_t markers = 0;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const int value = values[k];
    if (syntax.markers() > 0 && value == syntax.marker) {
      ++markers;
    } else if (value < syntax.min_value || value > syntax.max_value) {
      throw InputError({2, k + 1}, fmt::format("the value {} is out of range", value));
    }
  }
  if (markers != syntax.markers())
    throw InputError({2, 1}, fmt::format("expected one {}, found {}", syntax.marker_name, markers));
}

}  // namespace

/// All the cases of one text.
struct Input::Data {
  const core::Puzzle* puzzle = nullptr;
  core::GridList grids;
};

struct InputAccess {
  static std::vector<Input> read(text::CaseReader& reader) {
    const auto data = std::make_shared<Input::Data>();
    reader.read_all(data->grids);
    data->puzzle = reader.puzzle();
    std::vector<Input> inputs;
    inputs.reserve(data->grids.size());
    for (std::size_t index = 0; index < data->grids.size(); ++index) {
      inputs.push_back(Input(data, index));
    }
    return inputs;
  }

  template <class Value>
  static Input make(const core::Puzzle& puzzle, int n, std::span<const Value> values) {
    require_valid(puzzle, n, values);
    const auto data = std::make_shared<Input::Data>();
    data->puzzle = &puzzle;
    std::ranges::copy(values, data->grids.reserve(values.size()));
    data->grids.commit(n, values.size());
    return {data, 0};
  }

  static const core::Puzzle& puzzle(const Input& input) { return *input.data_->puzzle; }
  static core::Grid grid(const Input& input) { return input.data_->grids.grids()[input.index_]; }
};

std::string_view version() noexcept { return GRIDBFS_VERSION; }

Input::Input(std::shared_ptr<const Data> data, std::size_t index) noexcept
    : data_(std::move(data)), index_(index) {}

std::string_view Input::puzzle() const noexcept { return data_->puzzle->name; }
int Input::n() const noexcept { return InputAccess::grid(*this).n; }
std::span<const std::uint8_t> Input::values() const noexcept {
  return InputAccess::grid(*this).values;
}

std::vector<Input> parse(std::string_view text, std::string_view puzzle,
                         std::vector<Warning>* warnings) {
  text::MemorySource source(text);
  text::CaseReader reader(core::choose_puzzles(puzzle), core::choose_isa());
  reader.open(source);
  std::vector<Input> inputs = InputAccess::read(reader);
  if (warnings != nullptr)
    std::ranges::copy(reader.warnings().first(), std::back_inserter(*warnings));
  return inputs;
}

Input make_input(std::string_view puzzle, int n, std::span<const std::uint8_t> values) {
  return InputAccess::make(core::puzzle_named(puzzle), n, values);
}

Input make_input(std::string_view puzzle, int n, std::span<const int> values) {
  return InputAccess::make(core::puzzle_named(puzzle), n, values);
}

std::string Answer::text() const { return text::format_answer({value, path}); }

struct Solver::State {
  std::vector<core::Solver> solvers;
  std::vector<core::Grid> grids;
  core::Answers answers;
};

Solver::Solver(std::string_view kernel, std::string_view isa) : state_(std::make_unique<State>()) {
  state_->solvers = core::Selection({}, kernel, isa).solvers();
}

Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

Answer Solver::solve(const Input& input) { return std::move(solve({&input, 1}).front()); }

std::vector<Answer> Solver::solve(std::span<const Input> inputs) {
  std::vector<Answer> answers(inputs.size());
  for (const core::Puzzle& puzzle : core::puzzles()) {
    state_->grids.clear();
    for (const Input& input : inputs) {
      if (&InputAccess::puzzle(input) == &puzzle) state_->grids.push_back(InputAccess::grid(input));
    }
    state_->solvers[index_of(puzzle)].solve(state_->grids, state_->answers);
    for (std::size_t k = 0, solved = 0; k < inputs.size(); ++k) {
      if (&InputAccess::puzzle(inputs[k]) != &puzzle) continue;
      const core::AnswerView answer = state_->answers[solved++];
      answers[k] = {answer.value, {answer.path.begin(), answer.path.end()}};
    }
  }
  return answers;
}

std::vector<std::uint32_t> route(const Input& input) {
  const core::Kernel* const finder = InputAccess::puzzle(input).route_finder;
  if (finder == nullptr) return Solver().solve(input).path;
  const core::Grid grid = InputAccess::grid(input);
  core::Answers routes;
  core::Solver(*finder, core::choose_isa()).solve({&grid, 1}, routes);
  return {routes[0].path.begin(), routes[0].path.end()};
}

Verdict check(const Input& input, std::string_view output) { return check({&input, 1}, output); }

Verdict check(std::span<const Input> inputs, std::string_view output) {
  if (inputs.empty()) throw std::invalid_argument("there is no input to check the output against");
  const std::vector<Answer> answers = Solver().solve(inputs);
  text::MemorySource source(output);
  text::Checker checker;
  checker.open(source);
  for (std::size_t k = 0; k < inputs.size() && checker.overall().accepted(); ++k) {
    const core::Puzzle& puzzle = InputAccess::puzzle(inputs[k]);
    const auto& [value, path] = answers[k];
    const core::AnswerView correct{value, path, path.empty() ? 0 : path.back(),
                                   puzzle.automatic().name};
    checker.judge(puzzle, InputAccess::grid(inputs[k]), correct, k + 1 == inputs.size());
  }
  return checker.overall();
}

}  // namespace gridbfs
