#include "batch/cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <system_error>

#include "batch/cli/terminal.hpp"
#include "batch/report/quantities.hpp"
#include "batch/run/stopwatch.hpp"

namespace gridbfs::cli {

std::string progress_line(batch::Amount done, std::optional<batch::Amount> total, double seconds) {
  constexpr std::size_t kWidth = 20;
  const std::string speed =
      fmt::format("{} files/s", report::amount(static_cast<double>(done.files) / seconds));
  if (!total) return fmt::format("{} files  {}", done.files, speed);
  // Opening a file takes about as long as solving 4 KB of one.
  const auto work_in = [](batch::Amount amount) { return amount.bytes + 4096 * amount.files; };
  const std::size_t past = work_in(done);
  const std::size_t all = std::max({work_in(*total), past, std::size_t{1}});
  std::string line =
      fmt::format("[{:-<{}}] {:>3}%  {}/{} files  {}", std::string(kWidth * past / all, '#'),
                  kWidth, 100 * past / all, done.files, std::max(total->files, done.files), speed);
  if (past == 0) return line;
  const long left =
      std::lround(std::ceil(seconds * static_cast<double>(all - past) / static_cast<double>(past)));
  return line + fmt::format("  {}:{:02} left", left / 60, left % 60);
}

Progress::Progress(const batch::Done& done, Measure measure, std::function<void()> flush)
    : done_(done), measure_(std::move(measure)), flush_(std::move(flush)) {
  try {
    if (has_status_line()) thread_ = std::thread([this] { run(); });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): no thread, so no bar
  }
}

Progress::~Progress() {
  if (!thread_.joinable()) return;
  {
    const auto lock = hold();
    finished_ = true;
  }
  wake_.notify_one();
  thread_.join();
  show_status({});
}

void Progress::run() {
  using namespace std::chrono_literals;
  const batch::Stopwatch watch;
  std::optional<batch::Amount> total;
  try {
    for (auto lock = hold(); !wake_.wait_for(lock, 100ms, [this] { return finished_.load(); });) {
      show_status({});
      flush_();
      show_status(progress_line({done_.files, done_.bytes}, total, watch.seconds()));
      if (total) continue;
      lock.unlock();
      total = measure_(finished_);
      lock.lock();
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run meets the same fault
  }
}

}  // namespace gridbfs::cli
