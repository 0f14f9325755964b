// `gridbfs batch`: runs the engine over many files, and writes the report and the summary line.
#include <unistd.h>

#include "batch/commands/solving.hpp"
#include "batch/discovery/arguments.hpp"
#include "batch/discovery/overwrite.hpp"
#include "batch/discovery/packages.hpp"
#include "batch/engine/engine.hpp"
#include "batch/engine/loader.hpp"
#include "batch/report/progress.hpp"
#include "batch/report/table.hpp"
#include "batch/system/interrupts.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::report {
namespace {

/// Returns a clause such as "; failures were 1 wrong answer and 2 bad inputs", or nothing if no
/// failure is of a named kind.
std::string failures_by_kind(const BatchSummary& summary) {
  std::vector<std::string> parts;
  std::size_t others = summary.failures;
  for (const auto& [count, noun] : {std::pair(summary.wrong_answers, "wrong answer"),
                                    {summary.missing_answers, "missing answer"},
                                    {summary.bad_inputs, "bad input"},
                                    {summary.orphan_answers, "unpaired answer file"}}) {
    if (count > 0) parts.push_back(counted(count, noun));
    others -= count;
  }
  if (parts.empty()) return {};
  if (others > 0) parts.push_back(counted(others, "other error"));
  std::string clause = "; failures were " + parts.front();
  for (std::size_t k = 1; k < parts.size(); ++k)
    clause += (k + 1 < parts.size() ? ", " : " and ") + parts[k];
  return clause;
}

std::string summary_line(const BatchOptions& options, const BatchSummary& summary, double seconds) {
  std::string line = fmt::format(
      "{}{}, {}, {}, {} skipped, in {} ({} cases/s)", summary.stopped ? "interrupted after " : "",
      counted(summary.files, "file"), counted(summary.cases, "case"),
      counted(summary.failures, "failure"), summary.skipped - summary.skipped_answers,
      duration(seconds), amount(static_cast<double>(summary.cases) / seconds));
  line += failures_by_kind(summary);
  const auto add_nonzero = [&](std::size_t count, std::string_view noun, std::string_view rest) {
    if (count > 0) line += fmt::format("; {}{}", counted(count, noun), rest);
  };
  add_nonzero(summary.skipped_answers, "answer file", " not judged");
  add_nonzero(summary.skipped_archives, "archive", " already extracted");
  add_nonzero(summary.warnings, "warning", "");
  add_nonzero(summary.matched, "answer", " matched");
  add_nonzero(summary.replaced, "wrong answer", " replaced");
  if (writes_answers(options)) line += "; " + counted(summary.written, "answer file") + " written";
  if (summary.all_shards > 0) line += "; a shard of " + counted(summary.all_shards, "file");
  if (summary.threads < summary.threads_wanted)
    line += fmt::format("; the system's limits allowed only {} of {} threads", summary.threads,
                        summary.threads_wanted);
  if (!summary.first_skipped.empty()) line += "; " + skipped_files(summary);
  return line;
}

}  // namespace

BatchSummary report_batch(BatchOptions options, Format format, const std::string& path,
                          bool only_failures) {
  if (is_compressed_name(path) || is_archive_name(path))
    throw UsageError(
        "--report writes plain text, so it cannot make {}; pipe the report to a compressor, as in "
        "'gridbfs batch DIR --format csv | gzip > report.csv.gz'",
        path);
  require_no_test_of_batch_at(options, path);
  options.exclude = {path.empty() ? path_of_stdout() : path};
  options.stop = &catch_interrupts(&Progress::files_done);
  const Fields fields(options.fields);
  const Stopwatch watch;
  std::optional<Output> output;
  std::vector<std::string> first_failures;
  std::optional<Progress> progress(std::in_place, options, output);
  options.on_warning = [&](std::string_view file, const Warning& warning) {
    const auto lock = progress->pause();
    say_warning(file, warning);
  };
  const auto open_output = [&] {
    const auto lock = progress->pause();
    output.emplace(path).write(header_of(format, fields));
  };
  const auto write_rows = [&](const Rows& rows) {
    for (const auto& file : rows.warnings) options.on_warning(file.path, file.warning);
    for (const Row& row : rows.kept) {
      if (first_failures.size() < kRepeatedFailures &&
          (first_failures.empty() || first_failures.back() != row.message))
        first_failures.push_back(row.message);
    }
    const auto lock = progress->pause();
    output->write(rows.text);
    progress->bytes_done += rows.bytes;
    Progress::files_done += rows.counts.files;
  };
  const auto format_row = [&](std::string& text, const Row& row) {
    if (!only_failures || is_failure(row.status)) append_row(text, format, fields, row);
  };
  const BatchSummary summary =
      run(options, {format_row, open_output, write_rows, &progress->extraction});
  progress.reset();
  if (output && (!summary.stopped || !output->is_file())) output->finish();

  if (summary.written > 0 && options.ext.empty() && is_kattis_data(options.out))
    say("warning: a Kattis package takes only answers that end in .ans; write them with --ext ans");
  // The failures are repeated, unless the screen shows just them already.
  const bool is_on_screen = (path.empty() || path == "-") && ::isatty(STDOUT_FILENO) == 1;
  if (only_failures && is_on_screen) first_failures.clear();
  for (const std::string& failure : first_failures) say(failure);
  if (summary.failures > kRepeatedFailures && first_failures.size() == kRepeatedFailures)
    say("... the report has all {} failures", summary.failures);
  say(summary_line(options, summary, watch.seconds()));
  if (summary.stopped && !path.empty()) say("the report was not written");
  return summary;
}

}  // namespace gridbfs::batch::report
