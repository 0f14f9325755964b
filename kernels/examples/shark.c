/* A plain shark kernel, to be made faster. Build it and time it:
 *
 *     cc -O2 -g -shared -fPIC -Wl,-Bsymbolic shark.c -o example.so
 *     gridbfs compare --plugin example.so
 *
 * Things to try: add a border of sentinel walls instead of the bounds checks and divisions; stop
 * clearing `distance`; count the fish, to skip searches that must fail; keep a row as a bitmask. */
#include <gridbfs/kernel.h>
#include <string.h>

#define MAX_N 128

static uint8_t board[MAX_N * MAX_N];
static int distance[MAX_N * MAX_N]; /* -1 for a cell that the search has not reached */
static int queue[MAX_N * MAX_N];

/* Returns the cell of the next meal, or -1. The lowest index is topmost, then leftmost. */
static int nearest_meal(int n, int start, int size) {
  static const int down[4] = {-1, 0, 0, 1};
  static const int right[4] = {0, -1, 1, 0};
  int meal = -1;
  int tail = 0;
  memset(distance, -1, sizeof(int) * n * n);
  distance[start] = 0;
  queue[tail++] = start;
  for (int head = 0; head < tail; ++head) {
    const int cell = queue[head];
    if (meal >= 0 && distance[cell] > distance[meal]) break;
    const int is_edible = board[cell] != 0 && board[cell] < size;
    if (is_edible && (meal < 0 || cell < meal)) meal = cell;
    for (int k = 0; k < 4; ++k) {
      const int y = cell / n + down[k];
      const int x = cell % n + right[k];
      const int next = y * n + x;
      if (y < 0 || y >= n || x < 0 || x >= n || distance[next] >= 0 || board[next] > size) continue;
      distance[next] = distance[cell] + 1;
      queue[tail++] = next;
    }
  }
  return meal;
}

int gridbfs_shark_max_n(void) { return MAX_N; }

int64_t gridbfs_shark(int n, const uint8_t* cells) {
  int64_t seconds = 0;
  int size = 2;
  int eaten = 0;
  int at = 0;
  memcpy(board, cells, (size_t)n * n);
  while (board[at] != 9) ++at;
  for (;;) {
    board[at] = 0;
    at = nearest_meal(n, at, size);
    if (at < 0) return seconds;
    seconds += distance[at];
    if (++eaten == size) {
      ++size;
      eaten = 0;
    }
  }
}
