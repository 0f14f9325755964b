// A contestant's program with one mistake, named by its argument, for `gridbfs stress` to find.
#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "tests/support/oracles.hpp"

namespace {

using Cell = std::pair<int, int>;
using Grid = std::map<Cell, int>;

std::vector<Cell> around(Cell cell) {
  const auto [y, x] = cell;
  return {{y - 1, x}, {y, x - 1}, {y, x + 1}, {y + 1, x}};
}

/// The reached cells in the order of the search, with their distances.
std::vector<std::pair<int, Cell>> search(const Grid& board, Cell start, int size) {
  std::vector<std::pair<int, Cell>> reached{{0, start}};
  std::set<Cell> seen{start};
  for (std::size_t k = 0; k < reached.size(); ++k) {
    for (const Cell& next : around(reached[k].second)) {
      if (!board.contains(next) || (board.at(next) > size && board.at(next) != 9)) continue;
      if (seen.insert(next).second) reached.emplace_back(reached[k].first + 1, next);
    }
  }
  return reached;
}

void shark(std::istream& in, const std::string& flaw) {
  int n = 0;
  in >> n;
  Grid board;
  Cell at;
  for (int k = 0; k < n * n; ++k) {
    in >> board[{k / n, k % n}];
    if (board[{k / n, k % n}] == 9) at = {k / n, k % n};
  }
  if (flaw != "nine-left-on-board") board[at] = 0;
  int seconds = 0;
  for (int size = 2, eaten = 0;;) {
    std::vector<std::pair<int, Cell>> meals = search(board, at, size);
    std::erase_if(meals, [&](const auto& meal) {
      const int fish = board[meal.second];
      return fish == 0 || fish > size || (fish == size && flaw != "eats-equal-fish");
    });
    if (meals.empty()) break;
    const auto meal = flaw == "direction-order" ? meals.front() : std::ranges::min(meals);
    seconds += meal.first;
    at = meal.second;
    board[at] = 0;
    if (++eaten == size) std::tie(size, eaten) = std::pair(size + 1, 0);
  }
  std::cout << seconds << '\n';
}

/// Takes the path with the fewest half tiles, which need not have the fewest tiles.
void half_tiles(std::istream& in) {
  int n = 0;
  in >> n;
  Grid values;
  Grid labels;
  for (int y = 0, half = 2; y < n; ++y) {
    for (int x = y % 2; x < 2 * n - y % 2; ++x) {
      in >> values[{y, x}];
      labels[{y, x}] = half++ / 2;
    }
  }
  Cell goal{0, 0};
  std::map<Cell, Cell> from{{goal, goal}};
  for (std::deque<Cell> queue{goal}; !queue.empty(); queue.pop_front()) {
    const Cell here = queue.front();
    if (labels[here] > labels[goal]) goal = here;
    for (const Cell& next : around(here)) {
      if (!values.contains(next) || (values[next] != values[here] && labels[next] != labels[here]))
        continue;
      if (from.emplace(next, here).second) queue.push_back(next);
    }
  }
  std::deque<int> path{labels[goal]};
  for (Cell here = goal; path.front() != 1; here = from[here]) {
    if (labels[here] != path.front()) path.push_front(labels[here]);
  }
  std::cout << path.size() << '\n';
  for (const int label : path) std::cout << label << ' ';
}

}  // namespace

int main(int argc, char** argv) {
  const std::string flaw = argc > 1 ? argv[1] : "";
  const std::string text{std::istreambuf_iterator<char>(std::cin), {}};
  std::istringstream in(text);
  if (flaw == "half-tiles") {
    half_tiles(in);
  } else if (flaw == "needs-last-tile") {
    const oracle::Graph graph = oracle::tile_graph(text);
    const bool reached = oracle::tile_distances(graph).contains(graph.rbegin()->first);
    std::cout << (reached ? oracle::tiles(text) : "1\n1\n");
  } else if (flaw == "crashes-from-12") {
    if (std::stoi(text) >= 12 && text.find('5') != std::string::npos) std::abort();
    std::cout << oracle::shark(text);
  } else {
    shark(in, flaw);
  }
}
