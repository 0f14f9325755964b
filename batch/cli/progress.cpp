#include "batch/cli/progress.hpp"

#include <algorithm>
#include <cmath>

#include "batch/cli/terminal.hpp"
#include "batch/run/stopwatch.hpp"
#include "kernels/text/words.hpp"

namespace gridbfs::cli {

std::string progress_line(std::size_t done, std::optional<std::size_t> total, double seconds) {
  constexpr std::size_t kWidth = 20;
  const double rate = static_cast<double>(done) / seconds;
  const std::string speed = fmt::format("{} files/s", text::amount(rate));
  if (!total) return fmt::format("{} files  {}", done, speed);
  const std::size_t all = std::max({*total, done, std::size_t{1}});
  std::string line =
      fmt::format("[{:-<{}}] {:>3}%  {}/{} files  {}", std::string(kWidth * done / all, '#'),
                  kWidth, 100 * done / all, done, all, speed);
  if (done == 0) return line;
  const long left = std::lround(std::ceil(static_cast<double>(all - done) / rate));
  return line + fmt::format("  {}:{:02} left", left / 60, left % 60);
}

Progress::Progress(const std::atomic<std::size_t>& done, std::function<std::size_t()> count,
                   std::function<void()> flush)
    : done_(done), count_(std::move(count)), flush_(std::move(flush)) {
  if (has_status_line()) thread_ = std::thread([this] { run(); });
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
  std::optional<std::size_t> total;
  try {
    for (auto lock = hold(); !wake_.wait_for(lock, 100ms, [this] { return finished_; });) {
      show_status({});
      flush_();
      show_status(progress_line(done_, total, watch.seconds()));
      if (total) continue;
      lock.unlock();
      total = count_();
      lock.lock();
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the run meets the same fault
  }
}

}  // namespace gridbfs::cli
