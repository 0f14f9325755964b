// The progress bar of a long run.
#pragma once

#include <condition_variable>
#include <mutex>

#include "batch/archive/archive.hpp"
#include "batch/system/terminal.hpp"
#include "batch/system/thread.hpp"
#include "gridbfs/batch.hpp"

namespace gridbfs::batch::report {

struct FileTotals {
  std::size_t files = 0;
  std::size_t bytes = 0;
};

/// Returns a bar that is filled to a fraction from 0 to 1, such as "[####----------------]  20%".
std::string progress_bar(double fraction);

/// Returns the bar followed by "4000/10000 files  310k files/s  0:02 left", or only the count and
/// the rate without a total. The bar follows bytes, so it also moves within a long file.
std::string progress_line(FileTotals done, std::optional<FileTotals> total, double seconds);

/// Shows the progress of a batch on standard error, if that is a terminal. A background thread
/// draws the bar, and another adds up the input sizes, so neither the run nor the bar waits for
/// that.
class Progress {
 public:
  /// Buffered `output` for the terminal is flushed before each redraw.
  Progress(BatchOptions options, std::optional<Output>& output);
  ~Progress();

  /// Keeps the background thread off the terminal and the output while the lock is held.
  [[nodiscard]] std::unique_lock<std::mutex> pause() { return std::unique_lock(mutex_); }

  /// Static, because the signal handler may read the count at any time.
  static inline std::atomic<std::size_t> files_done = 0;
  std::size_t bytes_done = 0;
  ExtractionProgress extraction;

 private:
  void redraw_until_finished();
  void count_inputs();

  BatchOptions options_;
  std::optional<Output>& output_;
  std::mutex mutex_;
  std::atomic<bool> finished_ = false;
  std::condition_variable wake_;
  std::optional<FileTotals> found_;
  std::optional<Thread> thread_;
  std::optional<Thread> counting_thread_;
};

}  // namespace gridbfs::batch::report
