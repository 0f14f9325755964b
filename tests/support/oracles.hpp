// The two puzzles solved as plainly as possible, from the text of an input. Nothing here is shared
// with the code under test.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace oracle {

/// The output for one clean case.
std::string shark(const std::string& input);
std::string tiles(const std::string& input);
std::string solve(const std::string& puzzle, const std::string& input);
/// The cells of the meals, from 1, or the labels of the path.
std::vector<int> route(const std::string& puzzle, const std::string& input);

/// For each label, the labels that are one legal step away.
using Graph = std::map<int, std::set<int>>;
Graph tile_graph(const std::string& input);
/// Steps from tile 1, for the tiles that can be reached.
std::map<int, int> tile_distances(const Graph& graph);

}  // namespace oracle
