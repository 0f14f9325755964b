#include "kernels/text/reading.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kernels/text/words.hpp"

namespace gridbfs::text {
namespace {

/// N only serves to judge resemblance once it is past the limit; this keeps N² in range.
constexpr std::uint64_t kLargestJudged = 30'000;

/// Bit d is set if d is a value other than the marker.
std::uint32_t plain_digits(const core::Syntax& syntax) {
  return (2U << syntax.max_value) - (1U << syntax.min_value);
}

bool stands_first(const Line& line, bool after_size, int digit) {
  return !after_size && line.first.is_digit() && static_cast<int>(line.first.value) == digit;
}

/// The column of the digit's first (`place` 0) or second (1) place among the line's values, or 0.
std::size_t column_of(const Line& line, bool after_size, int digit, std::size_t place) {
  if (digit < 0) return 0;
  if (stands_first(line, after_size, digit) && place-- == 0) return line.first.column;
  const std::uint32_t present = place == 0 ? line.digits : line.repeated;
  return ((present >> digit) & 1) != 0 ? line.column[digit][place] : 0;
}

}  // namespace

Reading::Reading(const core::Puzzle& puzzle, const Token& size, std::size_t line)
    : puzzle_(&puzzle), start_{line, size.column} {
  const core::Syntax& syntax = puzzle.syntax;
  if (size.kind == Token::Kind::whole && size.value > 0) {
    n_ = static_cast<int>(std::min(size.value, kLargestJudged));
    needed_ = syntax.value_count(n_);
    line_values_ = syntax.line_values(n_);
  }
  if (n_ == 0 || n_ > syntax.max_n) {
    fault_ = {start_, fmt::format("the size {} is out of range; expected N from 1 to {} for {}",
                                  size.quoted(), syntax.max_n, puzzle.name)};
  }
}

/// True for the usual line: whole units of plain values, and not the case's last.
bool Reading::is_unremarkable(const Line& line) const {
  const std::size_t width = line.values.size();
  if (line.is_end() || line.note_count > 0 || line.odd || !line.first.is_digit()) return false;
  const std::uint32_t digits = line.digits | (1U << line.first.value);
  return (digits & ~plain_digits(puzzle_->syntax)) == 0 && count_ + width < needed_ &&
         (width == line_values_ || width % line_values_ == 0);
}

void Reading::add(const Line& line, bool after_size) {
  const bool is_evidence = lines_ < kLinesOfEvidence;
  if (is_evidence) {
    ++lines_;
  } else if (fault_ || is_unremarkable(line)) {
    count_ += line.values.size();
    return;
  }
  std::optional<Fault> fault;
  if (line.note_count > 0 && !after_size) {
    const Note& note = line.notes.front();
    fault = {
        {note.line, note.word.column},
        fmt::format("found {} inside a case; expected {}", note.word.quoted(), expected_values())};
  }
  const std::size_t width = line.values.size() - (after_size ? 1 : 0);
  const std::optional<Fault> bad_value = check_values(line, after_size);
  if (!fault) fault = bad_value;
  if (!fault) fault = check_shape(line, after_size);
  if (!fault_) fault_ = fault;

  count_ += width;
  if (is_evidence && width > 0 && (count_ <= needed_ || needed_ == 0)) {
    resemblance_ += (width == line_values_ || width == needed_ ? 2 : 0) +
                    (width % line_values_ == 0 ? 1 : 0) + (bad_value ? 0 : 1);
  }

  const core::Syntax& syntax = puzzle_->syntax;
  if (width > 0 && column_of(line, after_size, syntax.marker, 0) != 0) ++markers_;
  if (is_complete() && syntax.marker != core::Syntax::kNoMarker && markers_ == 0) {
    fault_ = {start_, fmt::format("no {}; expected exactly one {} among the {}", syntax.marker_name,
                                  syntax.marker, counted(needed_, "value"))};
  }
}

void Reading::add_clean(std::size_t values, std::size_t markers) {
  count_ += values;
  markers_ += markers;
}

void Reading::raise() const {
  const Fault fault = fault_.value_or(Fault{start_, "the case is incomplete"});
  throw InputError(fault.where, fault.cause);
}

std::optional<Reading::Fault> Reading::check_values(const Line& line, bool after_size) const {
  if (line.is_end()) return std::nullopt;
  const core::Syntax& syntax = puzzle_->syntax;
  std::optional<Fault> earliest;
  const auto is_earliest = [&](std::size_t column) {
    return column != 0 && (!earliest || column < earliest->where.column);
  };
  const auto report = [&](std::size_t column, const std::string& what) {
    earliest = {{line.number, column}, fmt::format("{}; expected {}", what, expected_values())};
  };

  if (const auto odd = !after_size && !line.first.is_digit() ? line.first : line.odd) {
    report(odd->column,
           odd->kind == Token::Kind::whole
               ? fmt::format("{} is out of range, or digits run together", odd->quoted())
               : fmt::format("{} is not a value", odd->quoted()));
  }
  for (int digit = 0; digit < 10; ++digit) {
    if (((plain_digits(syntax) >> digit) & 1) != 0 || digit == syntax.marker) continue;
    if (const std::size_t column = column_of(line, after_size, digit, 0); is_earliest(column)) {
      report(column, fmt::format("the value {} is out of range", digit));
    }
  }
  const std::size_t second = column_of(line, after_size, syntax.marker, markers_ == 0 ? 1 : 0);
  if (is_earliest(second)) {
    earliest = {
        {line.number, second},
        fmt::format("a second {}; expected exactly one {}", syntax.marker_name, syntax.marker)};
  }
  return earliest;
}

std::optional<Reading::Fault> Reading::check_shape(const Line& line, bool after_size) const {
  if (fault_) return std::nullopt;
  const std::size_t width = line.values.size() - (after_size ? 1 : 0);
  const std::size_t total = count_ + width;
  const Location end{line.number, line.end_column};
  if (total > needed_ && (after_size || width % line_values_ == 0)) {
    return Fault{line.start(),
                 fmt::format("too many values; expected {} for {} with N={}, found {}", needed_,
                             puzzle_->name, n_, total)};
  }
  if (total < needed_ && (after_size || line.is_end())) {
    return Fault{end, fmt::format("too few values; expected {} for {} with N={}, found {}", needed_,
                                  puzzle_->name, n_, total)};
  }
  // A line that ends inside a row has lost or gained a value, even if the total comes out right.
  if (width % line_values_ != 0) {
    const bool few = width < line_values_;
    return Fault{few ? end : line.start(),
                 fmt::format("too {} values on this line; expected {} for a {} ({} with N={}), "
                             "found {}",
                             few ? "few" : "many", line_values_, puzzle_->syntax.line_name,
                             puzzle_->name, n_, width)};
  }
  return std::nullopt;
}

std::string Reading::expected_values() const {
  const core::Syntax& syntax = puzzle_->syntax;
  const bool marked = syntax.marker != core::Syntax::kNoMarker;
  return fmt::format("a {} value, {} to {}{}", puzzle_->name, syntax.min_value, syntax.max_value,
                     marked ? fmt::format(" or {}", syntax.marker) : "");
}

}  // namespace gridbfs::text
