#pragma once

#include <atomic>
#include <string>
#include <vector>

namespace gridbfs::batch {

/// A pattern of --glob. One with a slash matches the path below an argument, and any other the
/// name.
class Glob {
 public:
  explicit Glob(std::string pattern);

  /// `directory` is the path from the argument to the file, with a final slash unless it is empty.
  [[nodiscard]] bool matches(std::string_view directory, std::string_view name) const;
  [[nodiscard]] bool has_matched() const { return has_matched_; }
  [[nodiscard]] const std::string& pattern() const { return pattern_; }

 private:
  [[nodiscard]] std::string one_byte_each(std::string_view text) const;

  std::string pattern_;
  std::u32string non_ascii_;               ///< those characters of the pattern, sorted
  std::vector<std::string> alternatives_;  ///< for fnmatch
  mutable std::atomic<bool> has_matched_ = false;
};

}  // namespace gridbfs::batch
