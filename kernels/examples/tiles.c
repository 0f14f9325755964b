/* A plain tiles kernel, to be made faster. Build it and time it:
 *
 *     cc -O2 -g -shared -fPIC -Wl,-Bsymbolic tiles.c -o example.so
 *     gridbfs compare --plugin example.so
 *
 * Things to try: stop once the last tile is reached; find the rows without dividing; work out all
 * the links first, in a loop that the compiler can vectorize; store a byte per tile, not an int. */
#include <gridbfs/kernel.h>
#include <string.h>

#define MAX_N 1000

/* Tiles count from 0 here. */
static int before[MAX_N * MAX_N]; /* the tile that the search came from, or -1 */
static int queue[MAX_N * MAX_N];

/* A long row and a short one hold 2n - 1 tiles together. */
static int row_of(int n, int tile) { return tile / (2 * n - 1) * 2 + (tile % (2 * n - 1) >= n); }

int gridbfs_tiles_max_n(void) { return MAX_N; }

uint32_t gridbfs_tiles(int n, const uint8_t* halves, uint32_t* path) {
  /* Up, sideways and down, each first from the left half and then from the right one. */
  const int step[6] = {-n, 1 - n, -1, 1, n - 1, n};
  const int tiles = n * n - n / 2;
  int goal = 0;
  int tail = 0;
  memset(before, -1, sizeof(int) * tiles);
  before[0] = 0;
  queue[tail++] = 0;
  for (int head = 0; head < tail; ++head) {
    const int tile = queue[head];
    if (tile > goal) goal = tile;
    for (int k = 0; k < 6; ++k) {
      const int next = tile + step[k];
      if (next < 0 || next >= tiles || before[next] >= 0) continue;
      if (halves[2 * tile + k % 2] != halves[2 * next + 1 - k % 2]) continue;
      if (row_of(n, next) != row_of(n, tile) + k / 2 - 1) continue;
      before[next] = tile;
      queue[tail++] = next;
    }
  }

  uint32_t length = 1;
  for (int tile = goal; tile != 0; tile = before[tile]) ++length;
  for (int tile = goal, position = (int)length; position-- > 0; tile = before[tile])
    path[position] = tile + 1;
  return length;
}
