#include "batch/report/progress.hpp"

#include <cmath>

#include "batch/discovery/walk.hpp"
#include "batch/report/table.hpp"
#include "batch/system/machine.hpp"

namespace gridbfs::batch::report {
namespace {

/// Adds up the inputs, except those in archives that would have to be extracted a second time. The
/// run counts those as it reaches them.
FileTotals count_input_files(const BatchOptions& options) {
  FileTotals total;
  Pool one_thread(1);
  try {
    Walk(options, one_thread, {.may_extract = false}).for_each_file([&](InputFile&& file) {
      if (file.entry->role == FileRole::archive) return;
      ++total.files;
      total.bytes += stored_size(*file.entry).value_or(0);
    });
  } catch (const FileError&) {  // NOLINT(bugprone-empty-catch): a path leads into such an archive
  }
  return total;
}

}  // namespace

std::string progress_bar(double fraction) {
  constexpr int kWidth = 20;
  return fmt::format("[{:-<{}}] {:>3}%", std::string(static_cast<int>(kWidth * fraction), '#'),
                     kWidth, static_cast<int>(100 * fraction));
}

std::string progress_line(FileTotals done, std::optional<FileTotals> total, double seconds) {
  const std::string speed = amount(static_cast<double>(done.files) / seconds) + " files/s";
  if (!total) return fmt::format("{} files  {}", done.files, speed);
  // Opening a file takes about as long as solving 4 KB of one.
  const auto work_in = [](FileTotals totals) {
    return static_cast<double>(totals.bytes + 4096 * totals.files);
  };
  const double fraction = std::min(work_in(done) / std::max(work_in(*total), 1.0), 1.0);
  std::string line = fmt::format("{}  {}/{} files  {}", progress_bar(fraction), done.files,
                                 std::max(total->files, done.files), speed);
  if (fraction == 0) return line;
  const long seconds_left = std::lround(std::ceil(seconds * (1 - fraction) / fraction));
  return line + fmt::format("  {}:{:02} left", seconds_left / 60, seconds_left % 60);
}

Progress::Progress(BatchOptions options, std::optional<Output>& output)
    : options_(std::move(options)), output_(output) {
  options_.check = false;
  options_.out.clear();
  options_.on_warning = nullptr;
  options_.stop = &finished_;
  try {
    if (has_status_line()) thread_.emplace([this] { redraw_until_finished(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): no thread, so no bar
  }
}

Progress::~Progress() {
  {
    const auto lock = pause();
    finished_ = true;
  }
  wake_.notify_one();
  thread_.reset();
  counting_thread_.reset();
  show_status({});
}

void Progress::count_inputs() {
  try {
    const FileTotals found = count_input_files(options_);
    const auto lock = pause();
    found_ = found;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run reports the same error
  }
}

void Progress::redraw_until_finished() {
  using namespace std::chrono_literals;
  const Stopwatch watch;
  try {
    for (auto lock = pause(); !wake_.wait_for(lock, 100ms, [&] { return finished_.load(); });) {
      if (output_ && !output_->is_file()) output_->flush();
      const std::size_t archive_bytes = extraction.total;
      if (archive_bytes > 0 && files_done == 0) {
        const double fraction = std::min(ratio(extraction.done.load(), archive_bytes), 1.0);
        show_status(progress_bar(fraction) + "  reading an archive");
        continue;
      }
      std::optional<FileTotals> total;
      if (found_)
        total = {found_->files + extraction.inputs, found_->bytes + extraction.input_bytes};
      show_status(progress_line({files_done, bytes_done}, total, watch.seconds()));
      if (!counting_thread_) counting_thread_.emplace([this] { count_inputs(); });
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run goes on without a bar
  }
}

}  // namespace gridbfs::batch::report
