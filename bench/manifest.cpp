#include "bench/manifest.hpp"

#include <fstream>

#include "bench/suites.hpp"

namespace gridbfs::bench {

ManifestEntry manifest_entry(const std::string& name) {
  std::ifstream manifest(GRIDBFS_MANIFEST);
  for (std::string line; std::getline(manifest, line);) {
    const std::vector<std::string> fields = text::split(line, '\t');
    if (fields.empty() || fields[0] != name) continue;
    ManifestEntry entry{.puzzle = &core::puzzle_named(fields.at(1)),
                        .n = std::stoi(fields.at(3)),
                        .count = std::stoul(fields.at(4)),
                        .seed = std::stoul(fields.at(5))};
    for (const std::string& family : text::split(fields.at(2), ','))
      entry.families.push_back(core::find_named(entry.puzzle->families, family));
    return entry;
  }
  fail(GRIDBFS_MANIFEST " has no dataset " + name);
}

}  // namespace gridbfs::bench
