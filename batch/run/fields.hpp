#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace gridbfs::batch {

/// What rows carry beyond the answer.
struct Fields {
  /// Throws std::invalid_argument.
  static Fields named(const std::vector<std::string>& names) {
    Fields fields;
    for (const std::string& name : names) {
      if (name != "values" && name != "route")
        throw std::invalid_argument("there is no field '" + name + "'; choose from values, route");
      (name == "values" ? fields.values : fields.route) = true;
    }
    return fields;
  }

  bool values = false;
  bool route = false;
};

}  // namespace gridbfs::batch
