#include "batch/judge/scores.hpp"

#include <algorithm>

#include "batch/report/fields.hpp"
#include "batch/report/quantities.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::judge {

void Score::add(const Trial& trial, std::string_view place) {
  ++cases;
  worst_seconds = std::max(worst_seconds, trial.cpu_seconds);
  total_seconds += trial.cpu_seconds;
  peak_bytes = std::max(peak_bytes, trial.peak_bytes);
  if (trial.failure == Failure::none) {
    ++passed;
  } else if (first_failure.empty()) {
    first_failure = fmt::format("{} on {}: {}", verdict_of(trial.failure), place, trial.reason);
  }
}

std::string score_table(std::span<const Score> scores) {
  std::size_t width = std::string_view("program").size();
  for (const Score& score : scores) width = std::max(width, text::printable(score.program).size());
  std::string out;
  const auto line = [&](std::string_view program, const auto&... cells) {
    out += fmt::format("{:<{}}", text::printable(program), width);
    out += fmt::format("  {:>11}  {:>9}  {:>9}  {:>11}  {}\n", cells...);
  };
  line("program", "passed", "worst CPU", "total CPU", "peak memory", "verdict");
  for (const Score& score : scores) {
    line(score.program, fmt::format("{} of {}", score.passed, score.cases),
         report::duration(score.worst_seconds), report::duration(score.total_seconds),
         report::rounded(static_cast<double>(score.peak_bytes) / (1 << 20)) + " MB",
         score.passed == score.cases ? "AC" : text::printable(score.first_failure));
  }
  return out;
}

void append_trial(std::string& out, batch::ReportFormat format, std::string_view program,
                  const Row& input, const Trial& trial) {
  if (format == batch::ReportFormat::csv) {
    report::append_csv(out, program);
    report::append_csv(out += ',', input.path);
    out += fmt::format(",{},{},{:.6f},{},", input.case_number, verdict_of(trial.failure),
                       trial.cpu_seconds, trial.peak_bytes);
    report::append_csv(out, trial.reason);
  } else {
    report::append_json(out += R"({"program":)", program);
    report::append_json(out += R"(,"path":)", input.path);
    out += fmt::format(
        R"(,"case":{},"verdict":"{}","cpu_seconds":{:.6f},"peak_bytes":{},"message":)",
        input.case_number, verdict_of(trial.failure), trial.cpu_seconds, trial.peak_bytes);
    report::append_json(out, trial.reason);
    out += '}';
  }
  out += '\n';
}

}  // namespace gridbfs::judge
