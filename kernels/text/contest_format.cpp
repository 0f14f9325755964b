#include "kernels/text/contest_format.hpp"

#include <bit>
#include <charconv>
#include <cstring>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

std::string describe_start(std::string_view rest) {
  if (rest.empty()) return "the end of the file";
  if (rest.starts_with("\xEF\xBB\xBF") || rest.starts_with("\xFF\xFE") ||
      rest.starts_with("\xFE\xFF")) {
    return "a byte-order mark";
  }
  constexpr std::array kNames{"a newline", "a carriage return", "a tab", "a space"};
  const std::size_t space = std::string_view("\n\r\t ").find(rest.front());
  return space < kNames.size() ? kNames[space] : quoted(first_character(rest).bytes);
}

/// The text before `offset` is ASCII.
Location location_of(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_begin = before.rfind('\n') + 1;  // npos + 1 is 0
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, offset - line_begin + 1};
}

constexpr std::size_t kLongestNumber = 21;

/// Entry k is k as four characters, with the first one in its lowest byte.
constexpr auto kFourDigits = [] {
  std::array<std::uint32_t, 10'000> table{};
  for (std::uint32_t k = 0; k < table.size(); ++k)
    table[k] = 0x30303030 | (k / 1000) | (k / 100 % 10) << 8 | (k / 10 % 10) << 16 | (k % 10) << 24;
  return table;
}();

}  // namespace

// Up to eight digits are put together in one word, whose leading zeros are shifted out. A label
// usually has as many digits as the previous one, so its offset does not depend on converting that
// one, and the conversions overlap in the CPU.
char* write_labels(char* to, std::span<const std::uint32_t> labels, char separator) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::ptrdiff_t kMostDigits = 8;
  constexpr std::array<std::uint32_t, kMostDigits + 1> kPowers{
      1, 10, 100, 1'000, 10'000, 100'000, 1'000'000, 10'000'000, 100'000'000};
  for (auto label = labels.begin(); label != labels.end();) {
    // The first label of each length goes through std::to_chars, which also counts its digits.
    *to++ = separator;
    const std::ptrdiff_t digits = std::to_chars(to, to + kLongestLabel - 1, *label++).ptr - to;
    to += digits;
    if (digits > kMostDigits) continue;
    const std::uint32_t least = kPowers[digits - 1];
    const std::uint32_t same_length_count = kPowers[digits] - least;
    for (; label != labels.end() && *label - least < same_length_count; ++label) {
      const std::uint64_t first_four = kFourDigits[*label / 10'000];
      const std::uint64_t last_four = kFourDigits[*label % 10'000];
      const std::uint64_t word = (first_four | last_four << 32) >> 8 * (kMostDigits - digits);
      *to++ = separator;
      std::memcpy(to, &word, sizeof word);
      to += digits;
    }
  }
  return to;
}

std::string format_input(const core::Puzzle& puzzle, core::Grid grid) {
  std::string text = std::to_string(grid.n) + '\n';
  const std::size_t start = text.size();
  const std::size_t width = puzzle.syntax.line_values(grid.n);
  text.resize(start + 2 * grid.values.size(), ' ');
  for (std::size_t k = 0; k < grid.values.size(); ++k) {
    text[start + 2 * k] = static_cast<char>('0' + grid.values[k]);
  }
  for (std::size_t k = width; k <= grid.values.size(); k += width) text[start + 2 * k - 1] = '\n';
  return text;
}

void write_answer(core::AnswerView answer, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kLabelsPerWrite = 4096;
  std::array<char, kLabelsPerWrite * kLongestLabel + 2 * kLongestNumber> buffer;
  char* const value_end =
      std::to_chars(buffer.data(), buffer.data() + kLongestNumber, answer.value).ptr;
  std::span<const std::uint32_t> rest = answer.path;
  const auto take_labels = [&] {
    const auto labels = rest.first(std::min(rest.size(), kLabelsPerWrite));
    rest = rest.subspan(labels.size());
    return labels;
  };
  char* end = write_labels(value_end, take_labels(), ' ');
  *value_end = '\n';  // The path has a line of its own.
  while (!rest.empty()) {
    write({buffer.data(), end});
    end = write_labels(buffer.data(), take_labels(), ' ');
  }
  *end++ = '\n';
  write({buffer.data(), end});
}

std::string format_answer(core::AnswerView answer) {
  std::string text;
  write_answer(answer, [&](std::string_view buffer) { text += buffer; });
  return text;
}

void require_contest_format(std::string_view text, std::span<const core::Puzzle> candidates) {
  if (text.size() >= kStrictPrefix) {
    throw InputError({}, "the file is too large; expected one case within the contest bounds");
  }
  MemorySource source(text);
  CaseReader reader(candidates, core::choose_isa());
  core::GridList grids;
  reader.open(source);
  reader.more();
  reader.read(grids);
  const core::Puzzle& puzzle = *reader.puzzle();
  const core::Grid grid = grids.grids().front();

  const core::Syntax& syntax = puzzle.syntax;
  if (grid.n < syntax.contest_min_n || grid.n > syntax.contest_max_n) {
    throw InputError(
        {}, fmt::format("N={} is out of the contest bounds; expected {} to {} for {}", grid.n,
                        syntax.contest_min_n, syntax.contest_max_n, puzzle.name));
  }
  const std::string form = format_input(puzzle, grid);
  if (text == form) return;
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(text, form).in1 - text.begin());
  const bool in_size = offset <= form.find('\n');
  throw InputError(location_of(text, offset),
                   fmt::format("found {}; expected {}{}", describe_start(text.substr(offset)),
                               describe_start(std::string_view(form).substr(offset)),
                               in_size ? " (the first line holds only the size N)" : ""));
}

// Plain text that has the form's number of lines and of bytes can only be the form itself.
bool is_contest_format(Source& source, CaseReader& reader, core::GridList& grids) {
  try {
    grids.truncate(0);
    reader.open(source);
    if (!reader.is_near_end() && source.size() >= kStrictPrefix) return false;
    reader.more();
    reader.read(grids);
    if (reader.more()) return false;
  } catch (const InputError&) {
    return false;
  }
  const auto [n, values] = grids.grids().front();
  const core::Syntax& syntax = reader.puzzle()->syntax;
  return n >= syntax.contest_min_n && n <= syntax.contest_max_n &&
         reader.is_plain(1 + values.size() / syntax.line_values(n),
                         std::to_string(n).size() + 1 + 2 * values.size());
}

}  // namespace gridbfs::text
