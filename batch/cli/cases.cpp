#include "batch/cli/cases.hpp"

#include <fmt/format.h>

#include "batch/cli/terminal.hpp"

namespace gridbfs::cli {

bool read_cases(BatchOptions options, const std::function<void(std::span<const Row>)>& take) {
  constexpr std::size_t kMostCases = 1024;
  constexpr std::size_t kMostValues = std::size_t{32} << 20;
  options.fields = {"values"};
  options.exclude = {path_of_stdout()};
  options.threads = 1;  // the caller has the threads
  options.on_warning = [](std::string_view path, const Warning& warning) {
    show_status({});
    say(warning_line(path, warning));
  };
  std::vector<Row> rows;
  std::size_t values = 0;
  const BatchSummary summary = run_batch(options, [&](const Row& row) {
    if (row.failed) {
      show_status({});
      return say(row.message);
    }
    values += rows.emplace_back(row).values.size();
    if (rows.size() < kMostCases && values < kMostValues) return;
    take(std::exchange(rows, {}));
    values = 0;
  });
  if (!rows.empty()) take(rows);
  return summary.failures == 0;
}

std::string place_of(const Row& row) {
  return row.case_number == 1 ? row.path : fmt::format("{}, case {}", row.path, row.case_number);
}

}  // namespace gridbfs::cli
