#pragma once

#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// The path of a directory, or of a directory in an archive. Both forms end in a slash.
struct DirectoryPath {
  static DirectoryPath of(std::string_view typed) {
    return {as_prefix(typed), absolute_prefix(typed)};
  }

  [[nodiscard]] std::string_view name() const { return last_name_of(absolute); }

  [[nodiscard]] DirectoryPath child(std::string_view its_name) const {
    return {std::string(prefix).append(its_name) + '/',
            std::string(absolute).append(its_name) + '/'};
  }

  [[nodiscard]] DirectoryPath parent() const {
    std::string_view own = prefix;
    while (own.size() > 1 && (last_name_of(own).empty() || last_name_of(own) == "."))
      own = parent_of(own);
    const bool ends_in_name = !own.empty() && last_name_of(own) == name();
    return {ends_in_name ? std::string(parent_of(own)) : std::string(own) + "../",
            std::string(parent_of(absolute))};
  }

  /// Returns the path of another directory, spelled starting from this one.
  [[nodiscard]] DirectoryPath to(const std::string& other) const {
    if (!other.starts_with(absolute)) return parent().to(other);
    return {prefix + other.substr(absolute.size()), other};
  }

  std::string prefix;    ///< as it is opened, and as rows spell it; empty for the current directory
  std::string absolute;  ///< The rules read this form, so the current directory does not matter.
};

}  // namespace gridbfs::batch
