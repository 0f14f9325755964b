#pragma once

#include <functional>
#include <string_view>

namespace gridbfs::batch {

/// Calls `visit(name, d_type)` for each entry but "." and "..". Returns 0, or the errno that ended
/// the listing.
int list_directory(std::string_view prefix,
                   const std::function<void(std::string_view, unsigned char)>& visit);

}  // namespace gridbfs::batch
