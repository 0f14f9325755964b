#include "batch/discovery/glob.hpp"

#include <algorithm>

#include <fnmatch.h>

#include "kernels/core/errors.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

constexpr char32_t kFirstNonAscii = 0x80;
constexpr std::size_t kMaxNonAscii = 63;

}  // namespace

// In any locale, fnmatch lets ? match one byte of a longer character. So each character becomes one
// byte, in a way that keeps its order among those of the pattern.
std::string Glob::one_byte_each(std::string_view text) const {
  std::string bytes;
  text::for_each_character(text, [&](char32_t code, std::string_view /*bytes*/) {
    const auto [first, last] = std::ranges::equal_range(non_ascii_, code);
    const std::size_t rank = (first - non_ascii_.begin()) + (last - non_ascii_.begin());
    bytes += static_cast<char>(code < kFirstNonAscii ? code : kFirstNonAscii + rank);
  });
  return bytes;
}

// A star of fnmatch crosses slashes here, so **/ is either */ or nothing.
Glob::Glob(std::string pattern) : pattern_(std::move(pattern)), alternatives_{""} {
  text::for_each_character(pattern_, [&](char32_t code, std::string_view /*bytes*/) {
    if (code >= kFirstNonAscii && non_ascii_.find(code) == non_ascii_.npos) non_ascii_ += code;
  });
  std::ranges::sort(non_ascii_);
  if (non_ascii_.size() > kMaxNonAscii)
    throw core::UsageError("a pattern can have at most {} different non-ASCII characters",
                           kMaxNonAscii);
  const std::string bytes = one_byte_each(pattern_);
  for (std::string_view rest = bytes; !rest.empty();) {
    const std::string_view part = rest.substr(0, std::min(rest.find('/'), rest.size() - 1) + 1);
    rest.remove_prefix(part.size());
    if (part == "./") continue;
    const std::vector<std::string> without = alternatives_;
    for (std::string& alternative : alternatives_) alternative += part;
    if (part == "**/") alternatives_.insert(alternatives_.end(), without.begin(), without.end());
  }
}

bool Glob::matches(std::string_view directory, std::string_view name) const {
  const bool has_slash = pattern_.find('/') != std::string::npos;
  if (has_slash && name.starts_with('.')) return false;
  const std::string text = one_byte_each(std::string(has_slash ? directory : "").append(name));
  const bool is_match = std::ranges::any_of(alternatives_, [&](const std::string& pattern) {
    return ::fnmatch(pattern.c_str(), text.c_str(), FNM_PERIOD) == 0;
  });
  if (is_match && !has_matched_) has_matched_ = true;
  return is_match;
}

}  // namespace gridbfs::batch
