#include "batch/system/interrupts.hpp"

#include <csignal>
#include <string_view>

#include <fmt/format.h>
#include <unistd.h>

namespace gridbfs::batch {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<int> caught = 0;
std::atomic<const std::atomic<std::size_t>*> files_done = nullptr;

void on_signal(int signal) {
  if (!stop_requested.exchange(true)) {
    caught = signal;
    ::alarm(1);
    return;
  }
  // The run has not stopped by itself: a BFS kernel is busy with one large input, or a read blocks.
  // Exiting here is safe, since unfinished output files have no names yet.
  if (const std::atomic<std::size_t>* done = files_done) {
    const fmt::format_int digits(done->load());
    for (const std::string_view part :
         {std::string_view("\ninterrupted after "), {digits.data(), digits.size()}, {" files\n"}}) {
      if (::write(STDERR_FILENO, part.data(), part.size()) < 0) break;
    }
  }
  end_if_interrupted();
}

}  // namespace

const std::atomic<bool>& catch_interrupts(const std::atomic<std::size_t>* done) {
  files_done = done;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGALRM}) {
    // A signal that the parent process set to be ignored, as nohup does, stays ignored.
    if (std::signal(signal, on_signal) == SIG_IGN && signal != SIGALRM)
      std::signal(signal, SIG_IGN);
  }
  return stop_requested;
}

void end_if_interrupted() {
  if (caught == 0) return;
  std::signal(caught, SIG_DFL);
  std::raise(caught);
}

}  // namespace gridbfs::batch
