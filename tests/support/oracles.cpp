#include "tests/support/oracles.hpp"

#include <algorithm>
#include <deque>
#include <sstream>
#include <tuple>
#include <vector>

namespace oracle {
namespace {

using Board = std::vector<std::vector<int>>;

/// BFS distances, with -1 where the shark cannot go.
Board distances_from(const Board& board, int row, int column, int size) {
  const int n = static_cast<int>(board.size());
  Board distance(n, std::vector<int>(n, -1));
  distance[row][column] = 0;
  for (std::deque<std::pair<int, int>> queue{{row, column}}; !queue.empty(); queue.pop_front()) {
    const auto [y, x] = queue.front();
    for (const auto& [v, u] : {std::pair(y + 1, x), {y - 1, x}, {y, x + 1}, {y, x - 1}}) {
      if (v < 0 || u < 0 || v >= n || u >= n || distance[v][u] >= 0 || board[v][u] > size) continue;
      distance[v][u] = distance[y][x] + 1;
      queue.emplace_back(v, u);
    }
  }
  return distance;
}

/// Simulates the shark, and returns the elapsed seconds.
long long play(const std::string& input, std::vector<int>& eaten_cells) {
  std::istringstream in(input);
  int n = 0;
  in >> n;
  Board board(n, std::vector<int>(n));
  int row = 0;
  int column = 0;
  for (int cell = 0; cell < n * n; ++cell) {
    in >> board[cell / n][cell % n];
    if (board[cell / n][cell % n] == 9) std::tie(row, column) = std::pair(cell / n, cell % n);
  }
  long long seconds = 0;
  for (int size = 2, eaten = 0;;) {
    board[row][column] = 0;
    const Board distance = distances_from(board, row, column, size);
    std::vector<std::tuple<int, int, int>> meals;
    for (int y = 0; y < n; ++y) {
      for (int x = 0; x < n; ++x) {
        const bool edible = board[y][x] > 0 && board[y][x] < size;
        if (edible && distance[y][x] > 0) meals.emplace_back(distance[y][x], y, x);
      }
    }
    if (meals.empty()) return seconds;
    int moves = 0;
    std::tie(moves, row, column) = *std::min_element(meals.begin(), meals.end());
    seconds += moves;
    eaten_cells.push_back(row * n + column + 1);
    if (++eaten == size) std::tie(size, eaten) = std::pair(size + 1, 0);
  }
}

}  // namespace

std::string shark(const std::string& input) {
  std::vector<int> meals;
  return std::to_string(play(input, meals)) + "\n";
}

Graph tile_graph(const std::string& input) {
  std::istringstream in(input);
  int n = 0;
  in >> n;
  Board labels(n + 1, std::vector<int>(2 * n + 1));
  Board values = labels;
  Graph graph;
  int label = 0;
  for (int row = 0; row < n; ++row) {
    for (int x = row % 2; x + 1 < 2 * n; x += 2) {
      in >> values[row][x] >> values[row][x + 1];
      labels[row][x] = labels[row][x + 1] = ++label;
      graph[label] = {};
    }
  }
  for (int y = 0; y < n; ++y) {
    for (int x = 0; x < 2 * n; ++x) {
      for (const auto& [v, u] : {std::pair(y + 1, x), {y, x + 1}}) {
        if (values[y][x] != values[v][u] || labels[y][x] == labels[v][u]) continue;
        graph[labels[y][x]].insert(labels[v][u]);
        graph[labels[v][u]].insert(labels[y][x]);
      }
    }
  }
  return graph;
}

std::map<int, int> tile_distances(const Graph& graph) {
  std::map<int, int> distance{{1, 0}};
  for (std::deque<int> queue{1}; !queue.empty(); queue.pop_front()) {
    for (const int next : graph.at(queue.front())) {
      if (distance.emplace(next, distance.at(queue.front()) + 1).second) queue.push_back(next);
    }
  }
  return distance;
}

std::string tiles(const std::string& input) {
  const Graph graph = tile_graph(input);
  const std::map<int, int> distance = tile_distances(graph);
  std::deque<int> path{distance.rbegin()->first};
  while (path.front() != 1) {
    const std::set<int>& linked = graph.at(path.front());
    path.push_front(*std::find_if(linked.begin(), linked.end(), [&](int label) {
      return distance.at(label) == distance.at(path.front()) - 1;
    }));
  }
  std::string output = std::to_string(path.size());
  for (const int label : path) output += (label == 1 ? "\n" : " ") + std::to_string(label);
  return output + "\n";
}

std::string solve(const std::string& puzzle, const std::string& input) {
  return puzzle == "shark" ? shark(input) : tiles(input);
}

std::vector<int> route(const std::string& puzzle, const std::string& input) {
  std::vector<int> route;
  if (puzzle == "shark") {
    play(input, route);
    return route;
  }
  std::istringstream output(tiles(input));
  int length = 0;
  output >> length;
  for (int label = 0; output >> label;) route.push_back(label);
  return route;
}

}  // namespace oracle
