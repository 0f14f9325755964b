#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "batch/run/runner.hpp"
#include "batch/run/selected_files.hpp"

namespace gridbfs::cli {

/// "[####------] 40%  4000/10000 files  310k files/s  0:02 left". Without a total, less. The bar
/// goes by bytes, so it moves within a long file too.
std::string progress_line(batch::Amount done, std::optional<batch::Amount> total, double seconds);

/// A progress bar on standard error, if that is a terminal. It has a thread of its own, which also
/// measures the files, so the run does not wait for the total.
class Progress {
 public:
  using Measure = std::function<batch::Amount(const std::atomic<bool>& unwanted)>;

  /// `flush` is called between erasing and drawing the bar, to let waiting output through.
  Progress(const batch::Done& done, Measure measure, std::function<void()> flush);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Keeps the bar, and `flush`, from running while the lock is held.
  [[nodiscard]] std::unique_lock<std::mutex> hold() { return std::unique_lock(mutex_); }

 private:
  void run();

  const batch::Done& done_;
  Measure measure_;
  std::function<void()> flush_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::atomic<bool> finished_ = false;
  std::thread thread_;
};

}  // namespace gridbfs::cli
