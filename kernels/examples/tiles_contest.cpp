// A tiles solution in the style of contest code, ported to a plugin. It shows the three edits of
// "Porting a contest solution" in docs/compare.md. Build it and time it:
//
//     c++ -O2 -g -shared -fPIC -Wl,-Bsymbolic tiles_contest.cpp -o contest.so
//     gridbfs compare --plugin contest.so
#include <algorithm>
#include <queue>
#include <vector>

#include <gridbfs/kernel.h>

using namespace std;

// Each half of a tile is a cell. A border of zeros surrounds the floor.
int digit[502][1002], owner[502][1002];
vector<int> links[250001];
int parent[250001], farthest = 1;

void explore() {
  queue<int> todo;
  todo.push(1);
  parent[1] = -1;
  for (; !todo.empty(); todo.pop()) {
    farthest = max(farthest, todo.front());
    for (const int other : links[todo.front()]) {
      if (parent[other] != 0) continue;
      parent[other] = todo.front();
      todo.push(other);
    }
  }
}

void join(int y, int x, int other_y, int other_x) {
  if (digit[y][x] == 0 || digit[y][x] != digit[other_y][other_x]) return;
  links[owner[y][x]].push_back(owner[other_y][other_x]);
  links[owner[other_y][other_x]].push_back(owner[y][x]);
}

// The arrays are sized for the contest, so larger floors must be left out.
int gridbfs_tiles_max_n() { return 500; }

// Edit 1: this was `int main()`, and it ended by printing the length and the labels.
uint32_t gridbfs_tiles(int n, const uint8_t* halves, uint32_t* path) {
  // Edit 2: the function is called many times, so every global gets its first value again. Clearing
  // only the part that this floor uses keeps small floors fast.
  farthest = 1;
  for (int y = 0; y <= n + 1; y++) fill_n(digit[y], 2 * n + 2, 0);
  for (int tile = 1; tile <= n * n; tile++) {
    links[tile].clear();
    parent[tile] = 0;
  }
  for (int y = 1, half = 0; y <= n; y++) {
    const int indent = 1 - y % 2;
    for (int x = 1 + indent; x <= 2 * n - indent; x++, half++) {
      digit[y][x] = *halves++;  // Edit 3: this was `cin >> digit[y][x]`.
      owner[y][x] = half / 2 + 1;
      join(y, x, y - 1, x);
      if (half % 2 == 0) join(y, x, y, x - 1);
    }
  }
  explore();
  uint32_t length = 0;
  for (int tile = farthest; tile != -1; tile = parent[tile]) path[length++] = tile;
  reverse(path, path + length);
  return length;
}
