#include "batch/discovery/packages.hpp"

#include <filesystem>

namespace gridbfs::batch {

HoldsTests tests_in(const Listing& own, const std::string& prefix,
                    std::span<const std::string_view> subdirectories) {
  const HoldsTests all = [](std::string_view /*name*/) { return true; };
  if (subdirectories.empty()) return all;
  const auto has = [&](std::string_view name) { return contains(own.names, name); };
  const auto has_directory = [&](std::string_view name) { return contains(subdirectories, name); };
  if (has_directory("data") && (has("problem.yaml") || has("domjudge-problem.ini")))  // Kattis
    return [](std::string_view name) { return name == "data"; };
  if ((has_directory("in") || has_directory("gen")) && has("info.toml"))  // Library Checker
    return [](std::string_view name) { return name == "in"; };
  if (has_directory("input") && has("task.yaml"))  // CMS
    return [](std::string_view name) { return name == "input"; };
  if (has_directory("tests") && has("problem.xml"))  // Polygon
    return [](std::string_view name) { return name.find("tests") != name.npos; };
  if (own.parent_contains(prefix, "problem.yaml"))  // Kattis's data
    return [](std::string_view name) {
      return !name.starts_with("invalid_") && name != "valid_output";
    };
  return all;
}

bool is_kattis_data(const std::string& directory) {
  std::error_code unknown;
  const std::filesystem::path own = std::filesystem::canonical(directory, unknown);
  for (std::filesystem::path path = own; path.has_filename(); path = path.parent_path()) {
    if (id_of(path / "problem.yaml")) return path == own || is_inside(directory, path / "data");
  }
  return false;
}

}  // namespace gridbfs::batch
