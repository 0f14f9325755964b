#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace gridbfs::cli {

/// "[####------] 40%  4000/10000 files  310k files/s  0:02 left". Without a total, less.
std::string progress_line(std::size_t done, std::optional<std::size_t> total, double seconds);

/// A progress bar on standard error, if that is a terminal. It has a thread of its own, which also
/// counts the files, so the run does not wait for the total.
class Progress {
 public:
  /// `flush` is called between erasing and drawing the bar, to let waiting output through.
  Progress(const std::atomic<std::size_t>& done, std::function<std::size_t()> count,
           std::function<void()> flush);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Keeps the bar, and `flush`, from running while the lock is held.
  [[nodiscard]] std::unique_lock<std::mutex> hold() { return std::unique_lock(mutex_); }

 private:
  void run();

  const std::atomic<std::size_t>& done_;
  std::function<std::size_t()> count_;
  std::function<void()> flush_;
  std::mutex mutex_;
  std::condition_variable wake_;
  bool finished_ = false;
  std::thread thread_;
};

}  // namespace gridbfs::cli
