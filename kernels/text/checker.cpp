#include "kernels/text/checker.hpp"

#include <charconv>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

/// Longer than any 64-bit integer.
constexpr std::size_t kLongestToken = 24;

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

constexpr bool is_final_control_z(std::string_view rest) { return rest == "\x1A"; }

/// Measures the white space and the digits that the text starts with, up to the limits of
/// NumberLayout.
NumberLayout first_layout(std::string_view text) {
  const std::string_view spaces = text.substr(0, NumberLayout::kWidestGap);
  const std::size_t gap = std::ranges::find_if_not(spaces, is_space) - spaces.begin();
  const std::string_view number = text.substr(gap, NumberLayout::kMostDigits);
  const std::size_t digits = std::ranges::find_if_not(number, is_digit) - number.begin();
  return {gap, digits};
}

Verdict unconfirmed_verdict(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                            NumberReader& output, bool last) {
  const Verdict verdict = puzzle.verify(grid, correct, output, last);
  return last && verdict.accepted() ? output.finish() : verdict;
}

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
  found_ =
      token.empty() ? "the end of the output" : fmt::format("{} on line {}", quoted(token), line_);
  return std::nullopt;
}

std::span<const std::uint32_t> NumberReader::take_run(std::size_t most) {
  if (!isa_) return {};
  const std::string_view text = window_.ahead(kLongestToken);
  const NumberLayout layout = first_layout(text);
  if (layout.gap == 0 || layout.digits == 0) return {};

  // A number is whole only if white space follows it, so one more byte must be in view.
  const std::size_t in_view = (text.size() - 1) / layout.bytes();
  static constexpr auto kScans = core::builds_of<ScanNumbers>();
  std::size_t count = kScans[index_of(*isa_)](text.data(), layout,
                                              std::min({most, in_view, kLongestRun}), run_.data());
  if (count > 0 && !is_space(text[count * layout.bytes()])) --count;

  line_ += count * std::ranges::count(text.substr(0, layout.gap), '\n');
  window_.advance(count * layout.bytes());
  return {run_.data(), count};
}

Verdict NumberReader::malformed(std::string_view expected) const {
  return {Verdict::Kind::malformed, fmt::format("expected {}, found {}", expected, found_)};
}

std::size_t NumberReader::take_rest(bool of_line) {
  std::size_t count = 0;
  for (const std::size_t line = line_; !is_at_end() && (!of_line || line_ == line) && next();)
    ++count;
  return count;
}

bool NumberReader::is_at_end() {
  skip_space();
  return window_.view().empty();
}

Verdict NumberReader::finish() {
  if (is_at_end()) return {};
  if (const auto extra = next()) found_ = fmt::format("'{}' on line {}", *extra, line_);
  return malformed("the end of the output");
}

void Checker::open(Source& output) {
  output_.open(output);
  overall_ = {};
  cases_ = 0;
}

Verdict Checker::judge(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                       bool last) {
  ++cases_;
  Verdict verdict = unconfirmed_verdict(puzzle, grid, correct, output_, last);
  if (verdict.accepted()) return verdict;
  core::cross_check(puzzle, grid, correct);
  if (overall_.accepted()) {
    overall_ = verdict;
    if (cases_ > 1 || !last) overall_.reason.insert(0, "case " + std::to_string(cases_) + ": ");
  }
  return verdict;
}

Verdict judge_one(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                  std::string_view output) {
  MemorySource source(output);
  Checker checker;
  checker.open(source);
  return checker.judge(puzzle, grid, correct, true);
}

bool is_accepted(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView correct,
                 std::string_view output) {
  MemorySource source(output);
  NumberReader numbers;
  numbers.open(source);
  return unconfirmed_verdict(puzzle, grid, correct, numbers, true).accepted();
}

}  // namespace gridbfs::text
