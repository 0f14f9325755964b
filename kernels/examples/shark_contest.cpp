// A shark solution in the style of contest code, ported to a plugin. It shows the three edits of
// "Porting a contest solution" in docs/compare.md. Build it and time it:
//
//     c++ -O2 -g -shared -fPIC -Wl,-Bsymbolic shark_contest.cpp -o contest.so
//     gridbfs compare --plugin contest.so
#include <queue>
#include <tuple>
#include <vector>

#include <gridbfs/kernel.h>

using namespace std;

int N, shark_y, shark_x, weight = 2, meals, elapsed;
int sea[20][20];
const int dy[] = {-1, 0, 0, 1}, dx[] = {0, -1, 1, 0};

// Swims to the next fish and eats it. Returns false if there is none.
bool hunt() {
  vector<vector<int>> steps(N, vector<int>(N, -1));
  queue<pair<int, int>> todo;
  todo.emplace(shark_y, shark_x);
  steps[shark_y][shark_x] = 0;
  tuple<int, int, int> best(N * N, 0, 0);
  for (; !todo.empty(); todo.pop()) {
    const auto [y, x] = todo.front();
    if (steps[y][x] > get<0>(best)) break;
    if (sea[y][x] > 0 && sea[y][x] < weight) best = min(best, make_tuple(steps[y][x], y, x));
    for (int d = 0; d < 4; d++) {
      const int ny = y + dy[d], nx = x + dx[d];
      if (ny < 0 || ny >= N || nx < 0 || nx >= N) continue;
      if (steps[ny][nx] >= 0 || sea[ny][nx] > weight) continue;
      steps[ny][nx] = steps[y][x] + 1;
      todo.emplace(ny, nx);
    }
  }
  if (get<0>(best) == N * N) return false;
  elapsed += get<0>(best);
  shark_y = get<1>(best);
  shark_x = get<2>(best);
  sea[shark_y][shark_x] = 0;
  if (++meals == weight) {
    weight++;
    meals = 0;
  }
  return true;
}

// The arrays are sized for the contest, so larger boards must be left out.
int gridbfs_shark_max_n() { return 20; }

// Edit 1: this was `int main()`, and it ended with `cout << elapsed`.
int64_t gridbfs_shark(int n, const uint8_t* cells) {
  // Edit 2: the function is called many times, so every global gets its first value again.
  weight = 2;
  meals = 0;
  elapsed = 0;
  // Edit 3: these were `cin >> N` and `cin >> sea[y][x]`.
  N = n;
  for (int y = 0; y < N; y++) {
    for (int x = 0; x < N; x++) {
      sea[y][x] = *cells++;
      if (sea[y][x] != 9) continue;
      sea[y][x] = 0;
      shark_y = y;
      shark_x = x;
    }
  }
  while (hunt()) {
  }
  return elapsed;
}
