// The text around the cases. docs/inputs.md gives the same three rules:
//
//   1. A line of numbers is used or rejected. It is the count, part of a case, or a pasted answer.
//   2. A pasted answer is checked against the case before it.
//   3. Any other line is text, and is ignored, unless it may be data in an unsupported format.
#include "kernels/text/case_reader.hpp"

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

using Kind = Line::Kind;

template <class... Args>
InputError error_at(Location where, fmt::format_string<Args...> cause, Args&&... args) {
  return {where, fmt::format(cause, std::forward<Args>(args)...)};
}

/// Returns true for a line of text in which `digits` of the digits outnumber its other digits and
/// its letters.
bool is_mostly(const Line& line, std::size_t digits) {
  return line.kind == Kind::text && 2 * digits > line.char_counts.digits + line.char_counts.letters;
}

/// Returns true if the line, when it follows a number, may be the first row of a case, as "|0|1|0|"
/// is. A title such as "1. 3x3" has few digits, and they touch its letters.
bool may_be_row(const Line& line) {
  const CharCounts& char_counts = line.char_counts;
  return is_mostly(
      line, char_counts.single_digits >= 4 ? char_counts.single_digits : char_counts.lone_digits);
}

/// Returns true if the line may be a whole case, as "(2,9,1,1,0)" is, or five values of which one
/// is mistyped.
bool may_be_case(const Line& line) {
  const std::size_t digits = line.char_counts.single_digits;
  const bool has_one_typo =
      digits == 4 && line.values.size() == 5 && line.char_counts.non_digits == 1;
  return is_mostly(line, digits) && (digits >= 5 || has_one_typo);
}

/// A single letter beside digits does not count as a word, since it may be a mistyped value.
bool is_line_of_words(const Line& line) {
  return line.char_counts.letters > (line.char_counts.digits == 0 ? 0 : 1) && !may_be_row(line);
}

}  // namespace

/// A summary of the lines that were ignored since the last case.
struct CaseReader::Gap {
  bool is_empty = true;
  bool ends_in_answer = false;
  std::size_t answers = 0;
  bool is_last_answer_correct = false;
  /// The error for the first pasted answer that does not match the last case. It is dropped only if
  /// the text ends with a list of all the cases' answers.
  std::optional<InputError> deferred_error;
};

void CaseReader::open(Source& source) {
  start({});
  lexer_.window.open(source);
}

bool CaseReader::find_case() {
  if (cases_ > 0 && count_ == 0 && lexer_.peeked == 0 && lexer_.window.ahead(1).empty())
    return false;
  Gap gap;
  for (; !opens_case(lexer_.peek(), gap); gap.is_empty = false) {
    const Line& line = lexer_.peek();
    if (line.kind == Kind::end) {
      end_text(gap);
      return false;
    }
    // If sizes are written like "[3", such a line at the end of the text is a truncated case, not a
    // title.
    const bool is_size = line.kind == Kind::label && line.has_brackets && has_labelled_sizes_ &&
                         lexer_.peek(was_one_line_ ? 1 : 2).kind == Kind::end;
    gap.ends_in_answer = line.kind == Kind::number && cases_ > 0;
    if (line.kind == Kind::number || is_size) {
      handle_number(line, gap);
    } else if (line.kind == Kind::row) {
      handle_row(line, gap);
    } else {
      handle_text(line, gap);
    }
  }
  throw_deferred_error(gap);
  if (count_ > 0 && cases_ == count_)
    throw error_at(lexer_.peek().location(), "more cases than the count; expected the end after {}",
                   count_);
  lexer_.warn_about_comments();
  return true;
}

/// Returns true if `head` starts a case: either a whole case on one line, or a size followed by
/// rows.
bool CaseReader::opens_case(const Line& head, const Gap& gap) {
  if (head.kind == Kind::row) {
    // [1, 2, 5] is a path, unless the cases are lists too.
    const bool is_path = head.has_brackets && !has_labelled_sizes_ && head.numbers.first == 1 &&
                         cases_ > 0 && puzzle()->syntax.has_path;
    return !is_path && whole_case(head);
  }
  if (head.kind != Kind::number && head.kind != Kind::label) return false;
  const Line& second = lexer_.peek(1);
  // Treat these doubtful lines as the start of a case, so that reading it reports the exact error.
  const bool is_first_number = head.kind == Kind::number && cases_ == 0 && count_ == 0;
  if (is_first_number && (head.numbers.first == 0 || second.kind == Kind::end)) return true;
  if (head.kind == Kind::number && may_be_row(second) && !is_correct_answer(second)) return true;

  if (second.kind == Kind::number || second.kind == Kind::label)
    return opens_case_of_one_value(head, gap);
  if (second.kind != Kind::row || has_labels(head)) return false;
  if (!whole_case(second)) return true;
  // Lines that could be whole cases or rows are rows: a board that has lost its shark must not
  // turn into several floors, nor one with two sharks into two boards of N=1.
  if (head.values[0] == 2 && second.values.size() == 2) return true;
  const Line& third = lexer_.peek(2);
  const auto takes = [](CaseBody& body, const Line& line) {
    return body.fits_line(line.values.size()) && body.add(line.values);
  };
  return find_body(head.numbers.first,
                   [&](CaseBody& body) { return takes(body, second) && takes(body, third); })
      .has_value();
}

/// "1" and "9" are a board, unless the 9 is a size or both go on with a list of answers.
bool CaseReader::opens_case_of_one_value(const Line& head, const Gap& gap) {
  const Line& second = lexer_.peek(1);
  const auto is_complete = [&](CaseBody& body) {
    return body.add(second.values) && body.is_complete();
  };
  if (head.first_word() == 0 || !find_body(head.numbers.first, is_complete)) return false;
  const Line& third = lexer_.peek(2);
  const auto has_row = [&](const CaseBody& body) { return body.fits_line(third.values.size()); };
  if (third.kind == Kind::row && find_body(second.numbers.first, has_row)) return false;
  if (!gap.ends_in_answer) return true;
  if (cases_ >= kUnknownCaseCount)
    throw error_at(head.location(), "the cases before this are not known");
  return cases_ < answers_ + 2;
}

/// Returns true if the next line has the labels of a path of this length, and is not part of a
/// case.
bool CaseReader::has_labels(const Line& head) {
  if (head.kind != Kind::number || cases_ == 0 || !puzzle()->syntax.has_path) return false;
  const Line& second = lexer_.peek(1);
  const bool is_numbers = second.kind == Kind::row || second.kind == Kind::number;
  if (!is_numbers || second.numbers.first != 1 || second.numbers.count != head.numbers.first)
    return false;
  const Line& third = lexer_.peek(2);
  return third.kind != Kind::row || whole_case(third);
}

/// A case of N=1 has too few digits to be distinguished from a title by counting them. So where
/// cases are on single lines, this function repairs the line's one stray character, and tests
/// whether the result is a case.
bool CaseReader::is_mistyped_tiny_case(const Line& line) {
  const CharCounts& char_counts = line.char_counts;
  if (char_counts.non_digits != 1 || char_counts.digits > 3 ||
      char_counts.single_digits < char_counts.digits)
    return false;
  const std::optional<CaseBody> next = whole_case(lexer_.peek(1));
  if (!was_one_line_ && !next) return false;
  std::vector<std::uint8_t> repaired;
  const auto is_case = [&] {
    CaseBody body(next ? *next->puzzle : *puzzle(), 1);
    return repaired.size() == 1 + body.needed && repaired[0] == 1 &&
           body.add(Values(repaired).subspan(1));
  };
  // The character may have been added, or have replaced a separator.
  for (const std::uint64_t digit : {line.numbers.first, line.numbers.second, line.numbers.last})
    repaired.push_back(digit);
  repaired.resize(line.numbers.count);
  if (is_case()) return true;
  if (line.values.size() == line.numbers.count) return false;
  // Or it may have replaced a digit. Where any digit fits, a 1 or a 9 does.
  repaired.assign(line.values.begin(), line.values.end());
  return std::ranges::any_of(std::array{1, 9}, [&](int digit) {
    repaired[line.first_word()] = digit;
    return is_case();
  });
}

bool CaseReader::is_correct_answer(const Line& line) {
  if (cases_ == 0) return false;
  if (pasted_.is_correct(line.numbers)) return true;
  pasted_.cross_check();
  return false;
}

/// Rules 1 and 2: a number that starts no case is the count, or a pasted answer.
void CaseReader::handle_number(const Line& line, Gap& gap) {
  if (cases_ == 0 && count_ == 0) {
    count_ = line.numbers.first;
    return lexer_.pop();
  }
  const bool needs_check = !is_line_of_words(lexer_.peek(1));
  if (cases_ == 0 && needs_check) {
    if (line.values[0] == Line::kLongNumber && CaseBody(candidates_[0], count_).n > 0)
      throw CaseBody(candidates_[0], count_).error(line, line);
    throw error_at(line.location(),
                   "a number alone that starts no case; expected rows after a size");
  }
  const bool is_labelled = has_labels(line);
  const bool is_correct =
      !needs_check || (line.numbers.first == pasted_.value() &&
                       (!is_labelled || pasted_.is_correct(lexer_.peek(1).numbers)));
  if (!is_correct && !gap.deferred_error) {
    gap.deferred_error =
        error_at(line.location(),
                 "{} is either a wrong answer to the case before it, whose answer is {}{}, "
                 "or the size of a case that is cut off; correct it, or put # before it",
                 line.quoted(), pasted_.value(),
                 line.numbers.first == pasted_.value() ? " with other labels" : "");
  }
  gap.is_last_answer_correct = is_correct;
  ++gap.answers;
  ++answers_;
  if (gap.answers > cases_) throw_deferred_error(gap);
  lexer_.ignore("a pasted answer");
  if (is_labelled) lexer_.ignore("a pasted answer");
}

/// Rule 1: a row outside a case can only be a correct path that is printed as a list.
void CaseReader::handle_row(const Line& line, const Gap& gap) {
  if (line.has_brackets && is_correct_answer(line)) return lexer_.ignore("a pasted answer");
  throw_deferred_error(gap);
  reject_if_whole_case(line);
  has_extra_row_ = cases_ > 0 && cases_ >= count_ && gap.is_empty;
  const std::string cause = has_extra_row_
                                ? fmt::format("too many values: a {} after the case is complete",
                                              puzzle()->syntax.line_name)
                                : "these values are too few or too many for a whole case";
  throw error_at(line.location(),
                 "{}; expected the size N alone on its line, or followed by all the values", cause);
}

/// Rule 3. `opens_case` has dealt with a line that follows a number.
void CaseReader::handle_text(const Line& line, const Gap& gap) {
  if (!(may_be_case(line) || is_mistyped_tiny_case(line)) || is_correct_answer(line))
    return lexer_.ignore("a line of text outside a case");
  throw_deferred_error(gap);
  reject_if_whole_case(line);
  const std::size_t word = line.first_word();
  throw error_at(line.location(word), "found {} among values; expected text only after # or //",
                 line.quoted(word));
}

void CaseReader::end_text(const Gap& gap) {
  const bool is_list = gap.answers == cases_ && gap.is_last_answer_correct;
  if (!is_list) throw_deferred_error(gap);
  lexer_.warn_about_comments();
  if (cases_ < count_)
    throw error_at(lexer_.peek().location(), "fewer cases than the count; expected {}, found {}",
                   count_, cases_);
  if (cases_ > 0) return;
  if (warnings().count() == 0) throw error_at({}, "the input is empty; expected the size N");
  throw error_at(warnings().first()[0].where, "found text and no case; expected the size N");
}

void CaseReader::throw_deferred_error(const Gap& gap) const {
  if (!gap.deferred_error) return;
  pasted_.cross_check();
  throw InputError(*gap.deferred_error);
}

}  // namespace gridbfs::text
