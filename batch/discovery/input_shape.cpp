#include "batch/discovery/input_shape.hpp"

#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"

namespace gridbfs::batch {
namespace {

using text::Line;

/// These bound the work on a long log or table.
constexpr std::size_t kMaxSampleBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxLinesOfNumbers = 100;
/// A line of this many digits is a whole case. The sample may end before the line does.
constexpr std::size_t kDigitsOfLongCase = 50'000;

/// The first kMaxSampleBytes of another source, in small reads.
class Sample final : public text::Source {
 public:
  explicit Sample(ByteSource& source) : source_(source) {}

  std::size_t read(char* to, std::size_t count) override {
    const std::size_t size = source_.read(to, std::min(count, left_));
    left_ -= size;
    return size;
  }
  [[nodiscard]] std::optional<std::size_t> size() const override { return std::nullopt; }
  [[nodiscard]] std::size_t read_ahead_limit() const override { return ByteSource::kHeadBytes; }

 private:
  ByteSource& source_;
  std::size_t left_ = kMaxSampleBytes;
};

/// An input's values are single digits, so at most half of its bytes are digits. This spares the
/// tokenizer the labels of a long path, which would cost more than solving the case.
bool starts_with_long_numbers(std::string_view head) {
  constexpr std::size_t kBytes = 128;
  const std::string_view start = head.substr(0, kBytes);
  const std::size_t digits = std::ranges::count_if(start, text::is_digit);
  return 5 * digits > 3 * kBytes && start.find_first_not_of("0123456789 \r\n") == start.npos;
}

/// The calling thread's lexer is reused, since its window is large.
text::Lexer& lines_of(Sample& sample) {
  thread_local text::Lexer lines(core::choose_isa());
  lines.start(1);
  lines.window.open(sample);
  return lines;
}

/// Returns true for a line of numbers, and for one that is mostly single digits, as |0|1|0| is.
bool has_values(const Line& line) {
  const text::CharCounts& char_counts = line.char_counts;
  if (line.first_word() == line.values.size()) return true;
  return char_counts.lone_digits >= 3 &&
         2 * char_counts.lone_digits > char_counts.digits + char_counts.letters;
}

std::size_t single_digits(const Line& line) {
  return std::ranges::count_if(line.values, [](int value) { return value < Line::kLongNumber; });
}

bool are_rows(const Line& first, const Line& second) {
  const std::size_t tokens = first.values.size() + second.values.size();
  return first.values.size() >= 2 && second.values.size() >= 2 &&
         2 * (single_digits(first) + single_digits(second)) > tokens;
}

/// It only counts the values, so one of them may be mistyped.
bool is_one_line_case(const Line& line) {
  const std::uint64_t n = line.numbers.first;
  if (n < 2 || line.first_word() == 0 || 2 * single_digits(line) <= line.values.size())
    return false;
  return std::ranges::any_of(core::puzzles(), [&](const core::Puzzle& puzzle) {
    return puzzle.syntax.takes(n) && line.values.size() == 1 + puzzle.syntax.value_count(n);
  });
}

/// In an answer file, the only rows are paths, each after its length. "1" and then "9" may be two
/// answers, but also a board of N=1.
bool may_start_case(const Line& line, const Line& next) {
  if (next.kind == Line::Kind::row) return line.numbers.first != next.numbers.count;
  return line.kind == Line::Kind::row || (line.numbers.first == 1 && next.numbers.first == 9);
}

/// Fills in the shape from the first lines. Returns true if only parsing the text can decide.
bool examine(text::Lexer& lines, TextShape& shape) {
  if (lines.peek(1).kind == Line::Kind::end) {
    shape.looks_like_input = is_one_line_case(lines.peek());
    return false;
  }
  const Line& first_case = lines.peek(lines.peek().kind == Line::Kind::number ? 1 : 0);
  shape.looks_like_input = is_one_line_case(first_case);
  bool may_be_valid = false;
  bool is_path = false;
  for (std::size_t seen = 0; seen < kMaxLinesOfNumbers && !shape.looks_like_input; lines.pop()) {
    const Line& line = lines.peek();
    if (line.kind == Line::Kind::end) break;
    const Line& next = lines.peek(1);
    // Any one token will do for the size, since that may be the typo.
    shape.looks_like_input = (line.values.size() == 1 && are_rows(next, lines.peek(2))) ||
                             single_digits(line) >= kDigitsOfLongCase;
    shape.has_rows = shape.has_rows || are_rows(line, next);
    if (line.kind == Line::Kind::text) continue;
    ++seen;
    may_be_valid = may_be_valid || (!is_path && may_start_case(line, next));
    is_path = line.kind == Line::Kind::number && next.numbers.count == line.numbers.first;
  }
  return may_be_valid && !shape.looks_like_input;
}

}  // namespace

TextShape shape_of(ByteSource& source, bool may_have_title) {
  TextShape shape;
  if (starts_with_long_numbers(source.head()) || is_report(source.head())) return shape;
  Sample sample(source);
  try {
    text::Lexer& lines = lines_of(sample);
    if (!may_have_title && lines.peek().char_counts.letters > 0) return shape;
    if (!examine(lines, shape)) return shape;
  } catch (const InputError&) {
    return shape;  // The rest is binary.
  }
  shape.looks_like_input = ignored_lines_if_valid(*source.reread()).has_value();
  return shape;
}

bool is_report(std::string_view head) {
  return head.starts_with("path,case,") || head.starts_with(R"({"path":)") ||
         head.substr(0, head.find('\n')).find("  case ") != head.npos;
}

bool is_note(ByteSource& source) {
  const std::string_view first_line = source.head().substr(0, source.head().find('\n'));
  if (!first_line.empty() && std::ranges::all_of(first_line, text::is_digit)) return false;
  if (is_report(first_line)) return true;
  Sample sample(source);
  try {
    text::Lexer& lines = lines_of(sample);
    while (lines.peek().kind != Line::Kind::end && !has_values(lines.peek())) lines.pop();
    return lines.peek().kind == Line::Kind::end;
  } catch (const InputError&) {
    return false;  // Binary data may be a damaged input.
  }
}

std::optional<std::size_t> ignored_lines_if_valid(ByteSource& source) {
  text::CaseReader reader(core::puzzles(), core::choose_isa());
  core::GridList grids;
  try {
    for (reader.open(source); reader.more();) {
      grids.truncate(0);
      reader.read(grids);
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  return reader.warnings().count();
}

}  // namespace gridbfs::batch
