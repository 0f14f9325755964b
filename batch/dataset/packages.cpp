#include "batch/dataset/packages.hpp"

#include <filesystem>

#include "batch/io/file.hpp"

namespace gridbfs::batch {

bool is_package_mark(std::string_view name) {
  return name.ends_with(".yaml") || name.ends_with(".toml") || name.ends_with(".xml") ||
         name.ends_with(".ini") || name.find('.') == std::string_view::npos;
}

HoldsTests tests_in(const std::string& prefix, const std::set<std::string, std::less<>>& marks) {
  const auto has = [&](std::string_view name) { return marks.contains(name); };
  const auto only = [](std::string_view folder) {
    return [folder](std::string_view name) { return name == folder; };
  };
  if (has("data") && (has("problem.yaml") || has("domjudge-problem.ini"))) return only("data");
  if (has("info.toml") && (has("in") || has("gen"))) return only("in");  // Library Checker
  if (has("task.yaml") && has("input")) return only("input");            // CMS
  if (has("problem.xml") && has("tests")) {                              // Polygon
    return [](std::string_view name) { return name.find("tests") != std::string_view::npos; };
  }
  if (!marks.empty() && id_of(prefix + "../problem.yaml")) {  // in Kattis's data
    return [](std::string_view name) {
      return !name.starts_with("invalid_") && name != "valid_output";
    };
  }
  return [](std::string_view /*name*/) { return true; };
}

bool is_kattis_data(const std::string& directory) {
  std::error_code unknown;
  for (auto path = std::filesystem::canonical(directory, unknown); path.has_filename();
       path = path.parent_path()) {
    if (id_of(path / "problem.yaml"))
      return path == std::filesystem::canonical(directory, unknown) ||
             lies_in(directory, path / "data");
  }
  return false;
}

}  // namespace gridbfs::batch
