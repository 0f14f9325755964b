#include "kernels/text/number_reader.hpp"

#include <charconv>

#include <fmt/format.h>

#include "kernels/text/escape.hpp"

namespace gridbfs::text {
namespace {

/// Longer than any 64-bit integer.
constexpr std::size_t kLongestToken = 24;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

constexpr bool is_final_control_z(std::string_view rest) { return rest == "\x1A"; }

}  // namespace

void NumberReader::open(Source& source) {
  window_.open(source);
  line_ = 1;
}

void NumberReader::skip_space() {
  for (std::string_view text = window_.ahead(2); !text.empty(); text = window_.ahead(2)) {
    if (!is_space(text.front()) && !is_final_control_z(text)) return;
    if (text.front() == '\n') ++line_;
    window_.advance(1);
  }
}

std::optional<std::int64_t> NumberReader::next() {
  skip_space();
  const std::string_view text = window_.ahead(kLongestToken + 2);
  std::size_t length = 0;
  while (length < text.size() && length < kLongestToken && !is_space(text[length]) &&
         !is_final_control_z(text.substr(length))) {
    ++length;
  }
  const std::string_view token = text.substr(0, length);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(token.data(), token.data() + length, value);
  // Judges take one spelling of a number: no plus sign and no leading zeros.
  const bool padded = (length > 1 && token.front() == '0') || token.starts_with("-0");
  if (error == std::errc{} && end == token.data() + length && !padded) {
    window_.advance(length);
    return value;
  }
  found_ = token.empty() ? "the end of the output"
                         : fmt::format("'{}' on line {}", printable(token), line_);
  return std::nullopt;
}

Verdict NumberReader::malformed(std::string_view expected) const {
  return {Verdict::Kind::malformed, fmt::format("expected {}, found {}", expected, found_)};
}

Verdict NumberReader::finish() {
  skip_space();
  if (window_.view().empty()) return {};
  if (const auto extra = next()) found_ = fmt::format("'{}' on line {}", *extra, line_);
  return malformed("the end of the output");
}

}  // namespace gridbfs::text
