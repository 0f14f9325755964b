// What stands between the cases: a leading count, prose, pasted answers. case_body.cpp reads the
// cases themselves.
#include "kernels/text/case_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kernels/text/ascii.hpp"

namespace gridbfs::text {
namespace {

constexpr std::size_t kKeptWarnings = 20;
static_assert(kKeptWarnings <= Line::kKeptNotes);

/// A glance at a line that leaves it in the window, for the fast path: two digits or more, between
/// single spaces, and nothing else.
bool starts_with_plain_row(std::string_view text) {
  std::size_t at = 0;
  while (at + 2 < text.size() && is_digit(text[at]) && text[at + 1] == ' ') at += 2;
  if (at == 0) return false;
  const bool last_digit = is_digit(text[at]);
  const char end = text[at + (last_digit && at + 1 < text.size() ? 1 : 0)];
  return (last_digit || at > 2) && (end == '\n' || end == '\r');
}

}  // namespace

CaseReader::CaseReader(std::span<const core::Puzzle> candidates, std::optional<core::Isa> isa)
    : puzzles_(candidates) {
  if (isa) scanner_.emplace(*isa);
  for (const core::Puzzle& puzzle : candidates) {
    max_tokens_ = std::max(max_tokens_, 1 + puzzle.syntax.value_count(puzzle.syntax.max_n));
  }
}

void CaseReader::open(Source& source) {
  candidates_ = puzzles_;
  count_.reset();
  cases_ = 0;
  row_too_many_ = false;
  warnings_.clear();
  lines_.open(source, max_tokens_);
}

bool CaseReader::more() {
  if (cases_ > 0 && !count_ && lines_.is_exhausted()) return false;
  Line& head = lines_.peek();
  if (cases_ == 0 && head.note_count == 0 && head.is_bare()) return true;
  if (head.is_end()) require_all_cases(head);
  pass_notes(head);
  if (head.is_end()) return false;

  const bool awaited = cases_ == 0 || (count_ && cases_ < *count_);
  if (!awaited && head.is_bare() && !opens_case()) {
    pass_bare_numbers();
    return false;
  }
  if (!awaited && !head.is_bare() && !is_whole_case(head)) {
    row_too_many_ = true;
    throw InputError(head.start(),
                     fmt::format("too many values: a {} after the case is complete; expected the "
                                 "end, or the next size N alone on its line",
                                 candidates_.front().syntax.line_name));
  }
  if (!awaited && count_) {
    throw InputError(head.start(),
                     fmt::format("more cases than the count; expected the end after {}", *count_));
  }
  return true;
}

void CaseReader::read(core::GridList& grids) {
  if (lines_.peek().is_bare() && read_clean_case(grids)) return;
  if (cases_ == 0 && !count_ && is_count()) {
    count_ = lines_.peek().first.value;
    lines_.pop();
    pass_notes(lines_.peek());
  }
  if (lines_.peek().is_bare()) {
    read_lines(grids);
  } else {
    read_whole_line(grids);
  }
}

void CaseReader::warn(Location where, const std::string& message) {
  if (warnings_.size() < kKeptWarnings) {
    warnings_.push_back({where, message});
  } else if (warnings_.size() == kKeptWarnings) {
    warnings_.push_back({where, "more lines are ignored from here on"});
  }
}

void CaseReader::pass_notes(Line& line) {
  if (line.note_count == 0) return;
  for (const Note& note : line.notes) {
    warn({note.line, note.word.column},
         fmt::format("ignored a line of text outside a case ({})", note.word.quoted()));
  }
  if (line.note_count > line.notes.size()) warn({line.notes.back().line + 1, 1}, {});
  line.notes.clear();
  line.note_count = 0;
}

void CaseReader::pass_bare_numbers() {
  const Location first = lines_.peek().start();
  for (;; lines_.pop()) {
    Line& line = lines_.peek();
    pass_notes(line);
    if (line.is_end()) return;
    if (!line.is_bare()) {
      throw InputError(first, fmt::format("a number alone that starts no case, before more values "
                                          "on line {}; expected answers only after the last case",
                                          line.number));
    }
    warn(line.start(),
         fmt::format("ignored a number after the last case ({})", line.first.quoted()));
  }
}

void CaseReader::require_all_cases(const Line& end) const {
  if (cases_ == 0 && end.note_count > 0) {
    const Note& note = end.notes.front();
    throw InputError({note.line, note.word.column},
                     fmt::format("found {} and no case; expected the size N", note.word.quoted()));
  }
  if (cases_ == 0) throw InputError({}, "the input is empty; expected the size N");
  if (count_ && cases_ < *count_) {
    throw InputError(end.start(), fmt::format("fewer cases than the count; expected {}, found {}",
                                              *count_, cases_));
  }
}

/// Whether the bare number ahead is a size, not a pasted answer.
bool CaseReader::opens_case() {
  if (lines_.held() == 1 && starts_with_plain_row(lines_.window().view())) return true;
  const Line& second = lines_.peek(1);
  return second.values.size() > 1 || (second.is_bare() && can_begin(lines_.peek(), {&second}));
}

/// Whether the first line is a count of cases. It looks like a size until the lines after it.
bool CaseReader::is_count() {
  const Line& head = lines_.peek();
  if (!head.is_bare() || head.first.kind != Token::Kind::whole || head.first.value == 0) {
    return false;
  }
  const Line& second = lines_.peek(1);
  if (!second.is_bare() && !is_whole_case(second)) return false;
  const Line& third = lines_.peek(2);
  if (second.is_bare()) {
    // "1, 9" is a whole board if the text ends there. Digits run together are no size.
    if (can_begin(head, {&second})) return !third.is_end();
    return second.first.length == 1 || !third.is_bare() ||
           third.first.length != second.first.length;
  }
  // A whole case on one line may also pass for a row. Then it is a row: a board that has lost its
  // marker must not turn into several cases of another puzzle.
  // Nor must one that has gained a marker, which takes a single slip if it has only two rows.
  const bool two_rows = head.first.value == 2 && second.values.size() == 2;
  return !two_rows && !can_begin(head, {&second, &third});
}

bool CaseReader::is_whole_case(const Line& line) const {
  return !line.is_end() && std::ranges::any_of(candidates_, [&](const core::Puzzle& puzzle) {
    Reading reading(puzzle, line.first, line.number);
    reading.add(line, true);
    return reading.is_complete();
  });
}

bool CaseReader::can_begin(const Line& head, std::initializer_list<const Line*> lines) const {
  return std::ranges::any_of(candidates_, [&](const core::Puzzle& puzzle) {
    Reading reading(puzzle, head.first, head.number);
    for (const Line* line : lines) {
      if (reading.is_open()) reading.add(*line);
    }
    return reading.is_open() || reading.is_complete();
  });
}

}  // namespace gridbfs::text
