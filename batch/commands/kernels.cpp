// `gridbfs kernels`: lists the built-in kernels.
#include <nlohmann/json.hpp>

#include "batch/commands/timing.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::compare {

void list_kernels(const std::string& only, const std::string& format) {
  std::vector<std::string> isas;
  for (const core::Isa isa : core::usable_isas()) isas.emplace_back(name_of(isa));
  nlohmann::ordered_json json = nlohmann::ordered_json::array();
  report::Table table({{"puzzle", '<', 7},
                       {"kernel", '<', 13},
                       {"max N"},
                       {"instruction sets", '<', 17, 2},
                       {"idea", '<'}});
  for (const core::Puzzle& puzzle : core::choose_puzzles(only)) {
    for (const core::Kernel& kernel : puzzle.kernels) {
      table.add({std::string(puzzle.name), std::string(kernel.name), std::to_string(kernel.max_n),
                 kernel.is_vector() ? fmt::format("{}", fmt::join(isas, ",")) : "any (scalar)",
                 std::string(kernel.idea)});
      json.push_back({{"puzzle", puzzle.name},
                      {"name", kernel.name},
                      {"idea", kernel.idea},
                      {"max_n", kernel.max_n},
                      {"vector", kernel.is_vector()},
                      {"isas", isas}});
    }
  }
  print(format == "json" ? json.dump(2) + '\n' : table.text());
}

}  // namespace gridbfs::batch::compare
