// Test oracles: naive solvers for both puzzles, which work from the input text. They share no code
// with the code under test.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace oracle {

/// The expected output for one well-formed case.
std::string shark(const std::string& input);
std::string tiles(const std::string& input);
std::string solve(const std::string& puzzle, const std::string& input);
/// The 1-based cells of the shark's meals, or the labels of the tile path.
std::vector<int> route(const std::string& puzzle, const std::string& input);

/// Adjacency lists: for each label, the labels that are one legal step away.
using Graph = std::map<int, std::set<int>>;
Graph tile_graph(const std::string& input);
/// Steps from tile 1, for the tiles that can be reached.
std::map<int, int> tile_distances(const Graph& graph);

}  // namespace oracle
