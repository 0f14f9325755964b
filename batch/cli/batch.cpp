#include "gridbfs/batch.hpp"

#include <algorithm>
#include <memory>

#include "batch/cli/interrupt.hpp"
#include "batch/cli/options.hpp"
#include "batch/cli/progress.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/dataset/layout.hpp"
#include "batch/dataset/packages.hpp"
#include "batch/report/quantities.hpp"
#include "batch/report/rows.hpp"
#include "batch/run/runner.hpp"
#include "batch/run/stopwatch.hpp"

namespace gridbfs::cli {
namespace {

using text::counted;

constexpr std::size_t kRepeatedFailures = 10;

struct Settings {
  BatchOptions options;
  std::string format = "text";
  std::string report;
};

/// What the summary needs to know of the rows.
struct Tally {
  std::size_t matches = 0;
  std::size_t replaced = 0;
  std::vector<std::string> first_failures;

  void add(const Row& row) {
    matches += row.status == Status::match ? 1 : 0;
    replaced += row.status == Status::mismatch && !row.failed ? 1 : 0;
    if (!row.failed || first_failures.size() == kRepeatedFailures) return;
    if (first_failures.empty() || first_failures.back() != row.message) {
      first_failures.push_back(row.message);
    }
  }
};

void summarize(const Settings& settings, const BatchSummary& summary, const Tally& tally,
               double seconds) {
  for (const std::string& failure : tally.first_failures) say(failure);
  if (summary.failures > kRepeatedFailures && tally.first_failures.size() == kRepeatedFailures) {
    say(fmt::format("... the report has all {} failures", summary.failures));
  }
  std::string line = fmt::format(
      "{}{}, {}, {}, {} skipped, in {} ({} cases/s)", summary.stopped ? "interrupted after " : "",
      counted(summary.files, "file"), counted(summary.cases, "case"),
      counted(summary.failures, "failure"), summary.skipped, report::duration(seconds),
      report::amount(static_cast<double>(summary.cases) / seconds));
  if (summary.warnings > 0) line += fmt::format("; {}", counted(summary.warnings, "warning"));
  if (tally.matches > 0) line += fmt::format("; {} matched", counted(tally.matches, "answer"));
  if (tally.replaced > 0)
    line += fmt::format("; {} replaced", counted(tally.replaced, "wrong answer"));
  if (!settings.options.out.empty()) {
    line += fmt::format("; {} written", counted(summary.written, "answer file"));
  }
  if (summary.all_shards > 0)
    line += fmt::format("; a shard of {}", counted(summary.all_shards, "file"));
  say(line);
  if (summary.stopped && !settings.report.empty()) say("the report was not written");
}

/// A report must not take the place of an input, even a damaged one, or of one of the run's
/// answers.
void require_safe_report(const Settings& settings) {
  const std::string& report = settings.report;
  if (!report.empty() && batch::is_answer_of_batch(settings.options, report)) {
    throw UsageError(fmt::format("--report {} would overwrite an answer file", report));
  }
  const std::optional<batch::FileId> id = batch::id_of(report);
  if (!id) return;
  refuse_to_overwrite_input("--report", report);
  const std::string name = batch::lower_case(report.substr(batch::prefix_of(report).size()));
  const bool surely_input = batch::is_input_name(name) && !name.ends_with(".txt");
  for (const std::string& path : settings.options.paths) {
    if (id != batch::id_of(path) && !(surely_input && batch::lies_in(report, path))) continue;
    throw UsageError(fmt::format("--report {} would overwrite an input", report));
  }
}

int run(Settings settings, const std::vector<std::string>& paths) {
  BatchOptions& options = settings.options;
  options.paths = paths;
  if (options.force && options.out.empty()) throw UsageError("--force goes with --out");
  if (!options.ext.empty() && options.out.empty() && !options.check) {
    throw UsageError("--ext goes with --out or --check");
  }
  require_safe_report(settings);
  options.exclude = {settings.report.empty() ? path_of_stdout() : settings.report};
  const batch::ReportFormat format = batch::report_format(settings.format);
  const auto fields = batch::Fields::named(options.fields);

  const batch::Stopwatch watch;
  Output output(settings.report);
  const std::string heading = batch::report_header(format, fields);
  std::string_view header = heading;
  Tally tally;
  static batch::Done done;  // a signal handler may read it at any time
  options.stop = &catch_interrupts(&done.files);
  BatchSummary summary;
  {
    Progress progress(
        done,
        [&](const std::atomic<bool>& unwanted) { return batch::measure_inputs(options, unwanted); },
        [&] {
          if (!output.is_file()) output.flush();
        });
    options.on_warning = [&](std::string_view path, const Warning& warning) {
      const auto lock = progress.hold();
      show_status({});
      say(warning_line(path, warning));
    };
    const auto on_row = [&](const Row& row) {
      tally.add(row);
      const auto lock = progress.hold();
      output.pending() += std::exchange(header, {});
      batch::append_row(output.pending(), format, fields, row);
      if (!output.is_full()) return;
      if (!output.is_file()) show_status({});
      output.flush();
    };
    summary = batch::run(options, on_row, done);
  }
  output.pending() += header;
  if (!summary.stopped || !output.is_file()) output.finish();
  if (summary.written > 0 && options.ext.empty() && batch::is_kattis_data(options.out))
    say("warning: a Kattis package takes only answers that end in .ans; write them with --ext ans");
  summarize(settings, summary, tally, watch.seconds());
  if (summary.write_failures > 0 || summary.stopped) return kCannotRun;
  return summary.failures > 0 ? kBadInput : kOk;
}

Option shard_option(BatchOptions& options) {
  const auto set = [&options](const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw UsageError("--shard takes I/K, such as 0/4");
    const std::uint64_t count =
        parse_whole("K of --shard I/K", text.substr(slash + 1), 1, 1'000'000);
    options.shard_count = static_cast<int>(count);
    options.shard_index =
        static_cast<int>(parse_whole("I of --shard I/K", text.substr(0, slash), 0, count - 1));
  };
  return {"--shard", "I/K", "Take the I-th (from 0) of K contiguous slices of the files", set};
}

}  // namespace

Command batch_command() {
  const auto settings = std::make_shared<Settings>();
  BatchOptions& options = settings->options;
  return {
      .name = "batch",
      .summary = "Solve files and directory trees in parallel",
      .description =
          "It prints a row for each case, in the order of the paths, with 2 before 10. A bad file "
          "gets an\n"
          "error, and the others are still solved. It can also write or check the answer files.",
      .operands = {"PATH...", 1, Operands::kAny},
      .options = {choice_option("--format", "FORMAT", "The report's form", {"text", "jsonl", "csv"},
                                settings->format),
                  list_option(
                      "--fields",
                      "More for each row: values (the input), route (the meals or the path)",
                      {"values", "route"}, options.fields),
                  text_option("--report", "FILE", "Write the report here, whole or not at all",
                              settings->report),
                  switch_option("--check", "Judge the answer files that lie with the inputs",
                                options.check),
                  text_option("--out", "DIR", "Write answer files into a mirror of the inputs",
                              options.out),
                  text_option("--ext", "ENDING", "The ending of the answer files, such as ans",
                              options.ext),
                  switch_option("--force", "With --out, replace the answer files that are wrong",
                                options.force),
                  glob_option(options.globs), shard_option(options), puzzle_option(options.puzzle),
                  kernel_option(options.kernel), isa_option(options.isa),
                  threads_option(options.threads)},
      .example = "gridbfs batch tests/ --out tests/ --format jsonl --report report.jsonl",
      .run = [settings](const auto& paths) { return run(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
