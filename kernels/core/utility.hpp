// Small helpers that the standard library lacks in C++20.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridbfs::core {

bool contains(const auto& range, const auto& value) {
  return std::ranges::find(range, value) != std::ranges::end(range);
}

/// Divides two counts in floating point.
double ratio(auto part, auto whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

/// Returns the element whose `name` is `name`, or null.
template <class Named>
const Named* find_named(std::span<const Named> all, std::string_view name) {
  for (const Named& element : all) {
    if (element.name == name) return &element;
  }
  return nullptr;
}

template <class Named>
std::vector<std::string> names_of(std::span<const Named> all) {
  std::vector<std::string> names;
  for (const Named& element : all) names.emplace_back(element.name);
  return names;
}

}  // namespace gridbfs::core
