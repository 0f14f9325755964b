#include "tests/engine/reference.hpp"

#include "kernels/catalog/catalog.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

void set_status(Row& row, Status status, const std::string& message = {}) {
  row.status = status;
  row.failed = status != Status::match;
  row.message = message;
}

/// Returns true if the answer file is wrong.
bool judge(const OldAnswer& old, const std::vector<SolvedCase>& cases, std::vector<Row>& rows) {
  text::MemorySource source(old.text);
  text::Checker checker;
  checker.open(source);
  for (std::size_t k = 0; k < cases.size(); ++k) {
    if (old.is_damaged) {
      set_status(rows[k], Status::error, old.path + ": cannot extract");
      continue;
    }
    core::GridList padded;
    padded.add(cases[k].grid.view());
    const Verdict verdict =
        checker.judge(*cases[k].puzzle, padded.grids()[0], {cases[k].value, {}, cases[k].goal},
                      k + 1 == cases.size());
    if (verdict.accepted()) set_status(rows[k], Status::match);
    if (!verdict.accepted())
      set_status(rows[k], Status::mismatch, old.path + ": " + verdict.reason);
  }
  return !checker.overall().accepted();
}

Row row_of(const SolvedCase& one, const BatchOptions& options) {
  Row row{.puzzle = std::string(one.puzzle->name), .n = one.grid.n, .answer = one.value};
  if (one.goal != 0) row.goal = one.goal;
  if (core::contains(options.fields, "values")) row.values = one.grid.values;
  if (core::contains(options.fields, "route")) {
    const std::vector<int> route =
        oracle::route(row.puzzle, text::format_input(*one.puzzle, one.grid.view()));
    row.route.assign(route.begin(), route.end());
  }
  return row;
}

void write_answers(const TestFile& file, const BatchOptions& options, Expected& expected) {
  if (!file.in_output) {
    expected.written = file.new_answer;
    return;
  }
  const OldAnswer& old = *file.in_output;
  if (!judge(old, expected.solved.cases, expected.rows) || !options.force) return;
  if (!old.reason_to_keep.empty())
    return set_status(expected.rows.back(), Status::error, "this is " + old.reason_to_keep);
  const auto is_tiny = [](const SolvedCase& one) { return one.grid.n == 1; };
  if (expected.solved.warning_count > 0 || std::ranges::all_of(expected.solved.cases, is_tiny))
    return set_status(expected.rows.back(), Status::error, "may be another problem's input");
  expected.written = old.path;
  for (Row& row : expected.rows) {
    if (row.status != Status::mismatch) continue;
    row.failed = false;
    row.message += "; replaced";
  }
}

}  // namespace

std::string Solved::answers() const {
  std::string text;
  for (const SolvedCase& one : cases) text += one.answer;
  return text;
}

Solved solve_reference(const std::string& text, const std::string& kernel) {
  text::MemorySource source(text);
  text::CaseReader reader(core::puzzles(), std::nullopt);
  core::GridList grids;
  Solved solved;
  try {
    for (reader.open(source); reader.more();) {
      reader.read(grids);
      const core::Grid grid = grids.grids().back();
      core::Selection({}, kernel).solver(*reader.puzzle()).require_fit(grid.n);
      core::Answers answers;
      answers.reset(1);
      reader.puzzle()->solve_reference(grid, answers);
      solved.cases.push_back({reader.puzzle(), core::copy_of(grid), answers[0].value,
                              answers[0].goal, text::format_answer(answers[0])});
    }
    solved.warning_count = reader.warnings().count();
    solved.warnings = reader.warnings().first();
  } catch (const InputError& error) {
    solved.error = {
        .case_number = reader.failed_case(), .message = error.what(), .where = error.where()};
  } catch (const core::TooLarge& error) {
    solved.error = {.case_number = reader.cases(), .message = error.what()};
  }
  return solved;
}

Expected expect(const TestFile& file, const BatchOptions& options) {
  Expected expected{solve_reference(file.text, options.kernel)};
  if (!file.expected_error.empty())
    expected.solved = {.error = Row{.message = file.expected_error}};
  if (expected.solved.error) {
    Row& row = expected.rows.emplace_back(*expected.solved.error);
    set_status(row, Status::error, row.message);
    return expected;
  }
  const std::optional<OldAnswer>& checked = options.out.empty() ? file.beside : file.in_output;
  for (const SolvedCase& one : expected.solved.cases) {
    Row& row = expected.rows.emplace_back(row_of(one, options));
    row.case_number = expected.rows.size();
    row.warnings = expected.solved.warning_count;
    if (options.check && !checked) set_status(row, Status::missing, "no answer file");
  }
  if (options.check && checked) judge(*checked, expected.solved.cases, expected.rows);
  if (!options.check && !options.out.empty()) write_answers(file, options, expected);
  return expected;
}

}  // namespace gridbfs::test
