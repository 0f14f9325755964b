// The one rule that pairs an input with its answer: the answer's path is the input's with the word
// in, inp or input turned into out, output, ans or answer. The word may stand in the name, its
// ending or a folder, in any letter case. Words end at anything but a letter, and as in inputFiles.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace gridbfs::batch {

enum class Role : std::uint8_t { input, answer };

std::string lower_case(std::string_view text);

bool has_word(std::string_view name, Role role);

/// The names in one directory, indexed so that partners are found at once.
class Names {
 public:
  void add(std::string_view name);

  /// The best partner of a file that has the given role, or "". X.ans is better than X.out. If the
  /// folder has been turned, the name may stay as it is.
  [[nodiscard]] std::string partner(std::string_view name, Role role, bool folder_turned) const;
  /// The file called `stem` and then `ending` in any letter case, or "".
  [[nodiscard]] std::string with_ending(std::string_view stem, std::string_view ending) const;

 private:
  std::unordered_multimap<std::string, std::string> by_key_;
};

/// The directories that exist, and are this one with its last word of that role turned.
std::vector<std::filesystem::path> partner_folders(const std::filesystem::path& absolute,
                                                   Role role);

}  // namespace gridbfs::batch
