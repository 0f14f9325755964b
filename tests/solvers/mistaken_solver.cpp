// A contestant's program, which shares no code with gridbfs or with its models of the mistakes.
// `mistaken-solver NAME [NUMBER]` solves one case with the named bug or behaviour, and correctly if
// the name is unknown.
#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <deque>
#include <iostream>
#include <iterator>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include <sys/wait.h>
#include <unistd.h>

namespace {

std::string flaw;
using Rows = std::vector<std::vector<int>>;
using Cell = std::pair<int, int>;

/// Returns the distance, row and column of the next meal. The distance is 0 if there is none.
std::tuple<int, int, int> next_meal(const Rows& sea, Cell shark, int size) {
  const int n = static_cast<int>(sea.size());
  std::vector<std::tuple<int, int, int>> meals;
  Rows steps(n, std::vector<int>(n, -1));
  steps[shark.first][shark.second] = 0;
  for (std::deque<Cell> queue{shark}; !queue.empty(); queue.pop_front()) {
    const auto [row, column] = queue.front();
    std::array<Cell, 4> around{
        {{row - 1, column}, {row, column + 1}, {row, column - 1}, {row + 1, column}}};
    if (flaw == "partial-tie-rule") std::swap(around[1], around[3]);
    for (const auto& [y, x] : around) {
      if (y < 0 || x < 0 || y >= n || x >= n || steps[y][x] >= 0) continue;
      const int fish = sea[y][x];
      const bool is_open_start = fish == 9 && flaw == "eats-own-9";
      if ((fish > size || (fish == size && flaw == "equal-fish-block")) && !is_open_start) continue;
      steps[y][x] = steps[row][column] + 1;
      queue.emplace_back(y, x);
      if (fish > 0 && fish < size + (flaw == "eats-equal-fish" ? 1 : 0))
        meals.emplace_back(steps[y][x], y, x);
    }
  }
  if (meals.empty()) return {};
  if (flaw == "direction-order") return meals.front();
  return std::ranges::min(meals, {}, [](auto meal) {
    if (flaw == "leftmost-first") std::swap(std::get<1>(meal), std::get<2>(meal));
    if (flaw == "partial-tie-rule") std::get<2>(meal) = 0;
    return meal;
  });
}

void solve_shark(int n, const std::vector<int>& values) {
  Rows sea(n);
  for (int k = 0; k < n * n; ++k) sea[k / n].push_back(values[k]);
  const auto start = static_cast<int>(std::ranges::find(values, 9) - values.begin());
  Cell shark{start / n, start % n};
  if (flaw != "eats-own-9") sea[shark.first][shark.second] = flaw == "start-is-wall" ? 1000 : 0;
  int seconds = 0;
  for (int size = 2, eaten = 0;;) {
    const auto [distance, y, x] = next_meal(sea, shark, size);
    if (distance == 0) break;
    seconds += distance;
    shark = {y, x};
    sea[y][x] = 0;
    if (++eaten != size) continue;
    ++size;
    if (flaw != "count-not-reset") eaten = 0;
  }
  std::cout << seconds << '\n';
}

/// `from` holds each tile's BFS parent.
void print_path(const std::vector<int>& from, int goal) {
  const int last = static_cast<int>(from.size()) - 1;
  if (goal != last && flaw == "crashes-without-last-tile") std::abort();
  if (flaw == "last-tile-assumed") goal = last;
  std::deque<int> path;
  for (int tile = goal; tile > 0; tile = from[tile]) path.push_front(tile);
  if (goal == 1 && flaw == "label-0") path = {0};
  std::cout << (flaw == "16-bit-distances" ? path.size() % 65536 : path.size()) << '\n';
  for (const int tile : path) std::cout << tile << (tile == path.back() ? '\n' : ' ');
}

/// Lays the halves out on a grid, and searches that. A step within a tile is free.
void solve_tiles(int n, const std::vector<int>& values) {
  Rows value(n + 2, std::vector<int>(2 * n + 2));
  Rows label = value;
  int halves = 0;
  for (int y = 1; y <= n; ++y) {
    for (int x = 2 - y % 2; x <= 2 * n - 1 + y % 2; ++x, ++halves)
      std::tie(value[y][x], label[y][x]) = Cell(values[halves], halves / 2 + 1);
  }
  std::vector<int> from(halves / 2 + 1, -1);
  from[1] = 0;
  Rows seen(n + 2, std::vector<int>(2 * n + 2));
  seen[1][1] = 1;
  int goal = 1;
  for (std::deque<Cell> queue{{1, 1}}; !queue.empty();) {
    const auto [row, column] = queue.front();
    queue.pop_front();
    const int tile = label[row][column];
    goal = flaw == "farthest-goal" ? tile : std::max(goal, tile);
    for (const auto& [y, x] :
         {Cell(row + 1, column), {row, column + 1}, {row - 1, column}, {row, column - 1}}) {
      const bool is_inside = label[y][x] == tile;
      if (seen[y][x] != 0 || (!is_inside && value[y][x] != value[row][column])) continue;
      if (!is_inside && (from[label[y][x]] >= 0 || (flaw == "never-up" && y < row))) continue;
      seen[y][x] = 1;
      if (!is_inside) from[label[y][x]] = tile;
      queue.insert(is_inside && flaw != "counts-halves" ? queue.begin() : queue.end(), {y, x});
    }
  }
  print_path(from, goal);
}

int spin(int milliseconds) {
  while (std::clock() < milliseconds * (CLOCKS_PER_SEC / 1000)) {
  }
  return 0;
}

/// Uses a kilobyte of stack for each level.
int descend(int levels) {
  std::array<volatile char, 1024> frame{};
  return levels == 0 ? 0 : descend(levels - 1) + frame[levels % frame.size()];
}

}  // namespace

int main(int argc, char** argv) {
  flaw = argc > 1 ? argv[1] : "";
  const int number = argc > 2 ? std::stoi(argv[2]) : 0;
  std::ios::sync_with_stdio(false);
  int n = 0;
  std::cin >> n;
  const std::vector<int> values(std::istream_iterator<int>(std::cin), {});
  if (flaw == "crashes-from-12" && n >= 12 && std::ranges::count(values, 5) > 0) std::abort();
  if (flaw == "spins-in-a-child") {
    std::signal(SIGCHLD, SIG_IGN);
    if (::fork() == 0) return spin(1000);
    ::wait(nullptr);
  }
  std::vector<std::jthread> threads(flaw == "starts-threads" ? number : 0);
  for (std::jthread& thread : threads) thread = std::jthread([] {});
  if (flaw == "spins-milliseconds") spin(number);
  (std::ssize(values) == std::ptrdiff_t{n} * n ? solve_shark : solve_tiles)(n, values);
  return flaw == "recurses-megabytes" ? descend(number * 1024) : 0;
}
