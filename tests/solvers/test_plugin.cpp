// The two examples as one plugin, with a flaw that the environment's FLAW names.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <unistd.h>

#include "gridbfs/kernel.h"

// The build renames the examples' functions.
extern "C" int64_t example_shark(int n, const uint8_t* cells);
extern "C" uint32_t example_tiles(int n, const uint8_t* halves, uint32_t* path);

namespace {

const std::string flaw = std::getenv("FLAW") != nullptr ? std::getenv("FLAW") : "";
const bool loads = flaw != "crashes-on-loading" || (std::abort(), false);

int64_t shark(int n, const uint8_t* cells) {
  static int calls = 0;
  if (flaw == "prints") std::puts("debugging");
  if (flaw == "crashes" && n == 7) std::abort();
  if (flaw == "forks" && n == 7) ::fork() == 0 ? static_cast<void>(::sleep(600)) : std::abort();
  if (flaw == "sleeps") ::usleep(2000);
  if (flaw == "slow-past-the-contest" && n > 20) ::pause();
  if (flaw == "exits" && n == 7) std::exit(0);
  if (flaw == "hangs" && n == 7) ::pause();
  if (flaw == "crashes-when-timed" && ++calls > 100) std::abort();
  if (flaw == "writes" && n == 7) *const_cast<uint8_t*>(std::find(cells, cells + n * n, 9)) = 0;
  if (flaw == "writes" && n == 7) return 0;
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
