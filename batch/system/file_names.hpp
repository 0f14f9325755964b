// The parts of a file name, and case-insensitive comparisons.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>

namespace gridbfs::batch {

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr char upper(char c) { return is_lower(c) ? static_cast<char>(c - 32) : c; }

inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

/// A name splits into stem and extension at its last dot, which belongs to the extension.
inline std::string_view stem_of(std::string_view name) { return name.substr(0, name.rfind('.')); }
inline std::string_view extension_of(std::string_view name) {
  return name.substr(stem_of(name).size());
}

/// The comparisons ignore the case of `text`. The pattern must be in lower case.
inline bool iequals(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, {}, [](char c) { return lower(c); });
}
inline bool istarts_with(std::string_view text, std::string_view pattern) {
  return iequals(text.substr(0, pattern.size()), pattern);
}
inline bool iends_with(std::string_view text, std::string_view pattern) {
  return text.size() >= pattern.size() &&
         iequals(text.substr(text.size() - pattern.size()), pattern);
}
inline bool iends_with_any(std::string_view name,
                           std::initializer_list<std::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](std::string_view end) { return iends_with(name, end); });
}

}  // namespace gridbfs::batch
