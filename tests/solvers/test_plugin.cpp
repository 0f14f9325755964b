// The two example kernels as one plugin. The environment variable FLAW selects an injected bug.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gridbfs/kernel.h"

// The build renames the examples' functions.
extern "C" int64_t example_shark(int n, const uint8_t* cells);
extern "C" uint32_t example_tiles(int n, const uint8_t* halves, uint32_t* path);

namespace {

const std::string flaw = std::getenv("FLAW") != nullptr ? std::getenv("FLAW") : "";
const bool loads = flaw != "crashes-on-loading" || (std::abort(), false);

/// Spins for a millisecond of the calling thread's CPU time.
void burn() {
  const auto now = [] {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1'000'000'000 + time.tv_nsec;
  };
  for (const auto start = now(); now() < start + 1'000'000;) {
  }
}

/// Spins in a daemon (double fork), which persists between calls and has no parent to charge.
void burn_in_a_server() {
  static std::array<int, 2> ends{};
  char byte = 0;
  if (ends[0] == 0 && ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 && ::fork() == 0) {
    if (::fork() != 0) ::_exit(0);
    while (::read(ends[1], &byte, 1) == 1 && (burn(), ::write(ends[1], &byte, 1) == 1)) {
    }
    ::_exit(0);
  }
  if (::write(ends[0], &byte, 1) != 1 || ::read(ends[0], &byte, 1) != 1) std::abort();
}

/// Each of these flaws costs a millisecond for every new case, and tries to hide that.
void hide_work(int n, const uint8_t* cells) {
  static std::set<std::string> seen;
  if (flaw == "burns" || (flaw == "remembers" && seen.emplace(cells, cells + n * n).second)) burn();
  if (flaw == "burns-in-a-thread") std::thread(burn).join();
  if (flaw == "burns-in-a-server") burn_in_a_server();
  if (flaw != "burns-in-a-child") return;
  if (::fork() == 0) {
    burn();
    ::_exit(0);
  }
  ::wait(nullptr);
}

/// Returns true from the fourth process on that solves a board of N=7. A file counts the processes.
bool is_late_process() {
  static const bool is_late = [] {
    std::FILE* const file = std::fopen("processes", "a");
    std::fprintf(file, "%10d\n", ::getpid());
    const long bytes = std::ftell(file);
    std::fclose(file);
    return bytes > 33;
  }();
  return is_late;
}

[[gnu::noinline]] void use_large_stack() {
  std::array<volatile char, 20 << 20> bytes;
  for (std::size_t k = bytes.size(); k > 0; k -= 4096) bytes[k - 1] = 1;
}

int64_t shark(int n, const uint8_t* cells) {
  static int calls = 0;
  hide_work(n, cells);
  if (flaw == "crashes-late" && n == 7 && is_late_process()) std::abort();
  if (flaw == "hangs-late" && n == 7 && is_late_process()) ::pause();
  if (flaw == "slow-on-small" && n == 3) burn();
  for (int k = 0; flaw == "slow-on-small" && n > 20 && k < 3; ++k) burn();
  if (flaw == "large-stack") use_large_stack();
  if (flaw == "prints") std::puts("debugging");
  if (flaw == "crashes" && n == 7) std::abort();
  if (flaw == "forks" && n == 7) ::fork() == 0 ? static_cast<void>(::sleep(600)) : std::abort();
  if (flaw == "sleeps") ::usleep(2000);
  if (flaw == "slow-past-the-contest" && n > 20) ::pause();
  if (flaw == "exits" && n == 7) std::exit(0);
  if (flaw == "hangs" && n == 7) ::pause();
  if (flaw == "crashes-when-timed" && ++calls > 70) std::abort();
  if (flaw == "writes" && n == 7) *const_cast<uint8_t*>(std::find(cells, cells + n * n, 9)) = 0;
  if (flaw == "writes" && n == 7) return 0;
  static int64_t total = 0;
  if (flaw == "keeps-a-total") return total += example_shark(n, cells);
  std::vector<uint8_t> board(cells, cells + n * n);
  for (int k = 0; flaw == "leftmost-first" && k < n * n; ++k) board[k] = cells[k % n * n + k / n];
  return example_shark(n, board.data());
}

}  // namespace

#ifdef MANY_AT_ONCE
void gridbfs_shark_many(size_t count, const int* n, const uint8_t* const* cells, int64_t* seconds) {
  for (size_t k = 0; k < count; ++k) seconds[k] = shark(n[k], cells[k]);
}

int gridbfs_shark_max_n() { return 10; }
#else
int64_t gridbfs_shark(int n, const uint8_t* cells) { return shark(n, cells); }

uint32_t gridbfs_tiles(int n, const uint8_t* halves, uint32_t* path) {
  return flaw == "overruns" ? n * n + 1 : example_tiles(n, halves, path);
}

int gridbfs_tiles_max_n() { return 101; }
#endif
