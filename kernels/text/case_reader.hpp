// kernels/text converts between text and grids or answers: it parses inputs, formats answers and
// checks outputs. This header is the input parser, which streams the cases of a text one at a time,
// in bounded memory.
#pragma once

#include "kernels/text/case_body.hpp"
#include "kernels/text/fixed_width_scan.hpp"
#include "kernels/text/lexer.hpp"
#include "kernels/text/pasted_answer.hpp"

namespace gridbfs::text {

/// The start of a case, with the state that a reader needs to resume there.
struct Position {
  std::size_t offset = 0;
  std::size_t line = 1;
  std::size_t cases = 0;  ///< cases before this position
  std::size_t answers =
      0;  ///< expected outputs, pasted after their cases, that were skipped so far
  std::uint64_t count = 0;  ///< of all cases, if the first line gives it
  const core::Puzzle* puzzle = nullptr;
};

class CaseReader {
 public:
  /// The candidates must outlive the reader. Without an instruction set there is no fast path.
  CaseReader(std::span<const core::Puzzle> candidates, std::optional<core::Isa> isa)
      : puzzles_(candidates),
        scanner_(isa),
        lexer_(isa),
        pasted_(isa.value_or(core::kBuiltIsas[0])) {}

  /// Starts on another text; the reader's memory is reused.
  void open(Source& source);
  /// Returns true if a case follows. The last case must still be where `read` has put it, since an
  /// answer may be pasted after it. `more` and `read` throw InputError, and `more` also
  /// core::KernelError.
  bool more() {
    is_found_ = is_found_ || scan_fixed_width_case() || find_case();
    return is_found_;
  }
  /// Returns an upper bound on the number of values in the case that `more` has found.
  [[nodiscard]] std::size_t upcoming_values();
  /// Appends the case that `more` has found.
  void read(core::GridList& grids);
  void read_all(core::GridList& grids) {
    while (more()) read(grids);
  }

  // Parallel parsing (positions.cpp): several readers can share a text, unless it is UTF-16.
  [[nodiscard]] bool can_resume() const { return !lexer_.window.is_utf16(); }
  /// Returns the start of the case that `more` has found, or else the end of the text.
  [[nodiscard]] Position position();
  /// Returns the offset after the last line that was lexed, including lookahead.
  [[nodiscard]] std::size_t lexed_offset() const { return lexer_.window.offset(); }
  /// Continues from the position of a case. The source must start at `position.offset`.
  void resume(Source& source, const Position& position);
  /// Speculative parsing: looks for a likely start of a case of `puzzle`, on a line that starts
  /// after `offset` and before `end`. The source must start at `offset`. On success, the reader
  /// continues from there as if kUnknownCaseCount cases came before.
  bool guess_position(Source& source, const core::Puzzle& puzzle, std::size_t offset,
                      std::size_t end);

  /// Returns the text's puzzle, or null until a case has been read.
  [[nodiscard]] const core::Puzzle* puzzle() const {
    return cases_ > 0 ? candidates_.data() : nullptr;
  }
  /// Returns how many cases have been read.
  [[nodiscard]] std::size_t cases() const { return cases_; }
  /// Returns the number, from 1, of the case that the last error was in.
  [[nodiscard]] std::size_t failed_case() const { return cases_ + (has_extra_row_ ? 0 : 1); }
  /// Returns true if what is left of the text fits the window.
  [[nodiscard]] bool is_near_end() const { return lexer_.window.ended(); }
  /// Returns true if the text, read to its end, had this many lines and bytes, and held only
  /// digits, spaces and LF.
  [[nodiscard]] bool is_plain(std::size_t lines, std::size_t bytes) const {
    return lexer_.is_plain && !lexer_.window.has_bom() && lexer_.next_line == lines + 1 &&
           lexer_.window.offset() == bytes;
  }
  /// Returns the lines so far that the vector scans did not take.
  [[nodiscard]] std::size_t lexed_lines() const { return lexer_.lexed; }
  [[nodiscard]] const Warnings& warnings() const { return lexer_.warnings; }
  /// Returns the warnings so far, and forgets them.
  Warnings take_warnings() { return std::exchange(lexer_.warnings, {}); }

 private:
  struct Gap;

  /// The case count of a reader that has guessed its position. No list of answers is this long, so
  /// the reader rejects any text whose meaning depends on the true count, and leaves it to a reader
  /// that knows the count.
  static constexpr std::size_t kUnknownCaseCount = std::size_t{1} << 62;

  void start(const Position& position);

  // The rules for the text around the cases (case_reader.cpp).
  bool find_case();
  bool opens_case(const Line& head, const Gap& gap);
  bool opens_case_of_one_value(const Line& head, const Gap& gap);
  bool has_labels(const Line& head);
  bool is_mistyped_tiny_case(const Line& line);
  bool is_correct_answer(const Line& line);
  void handle_number(const Line& line, Gap& gap);
  void handle_row(const Line& line, const Gap& gap);
  void handle_text(const Line& line, const Gap& gap);
  void end_text(const Gap& gap);
  void throw_deferred_error(const Gap& gap) const;

  // Reading the lines of a case (case_lines.cpp).
  [[nodiscard]] std::optional<CaseBody> whole_case(const Line& line) const;
  void reject_if_whole_case(const Line& line) const;
  CaseBody read_lines(core::GridList& grids);
  /// Returns an empty case of size `n`, as `test` leaves it, for the first candidate puzzle that
  /// passes `test`.
  [[nodiscard]] std::optional<CaseBody> find_body(std::uint64_t n, auto test) const {
    for (const core::Puzzle& puzzle : candidates_) {
      if (CaseBody body(puzzle, n); test(body)) return body;
    }
    return std::nullopt;
  }

  // The SIMD fast paths (fast_paths.cpp).
  bool scan_fixed_width_case();
  bool scan_fixed_width_lines(CaseBody& body, core::GridList& grids);
  bool scan_spaced_lines(CaseBody& body, core::GridList& grids);
  std::uint8_t* reserve_values(const CaseBody& body, std::size_t more, core::GridList& grids) const;

  std::span<const core::Puzzle> puzzles_;
  std::span<const core::Puzzle> candidates_;  ///< a single puzzle after the first case
  std::optional<FixedWidthScanner> scanner_;
  Lexer lexer_;
  PastedAnswer pasted_;
  std::uint64_t count_ = 0;
  std::size_t cases_ = 0;
  std::size_t answers_ = 0;
  bool is_found_ = false;  ///< `more` has found a case that has not been read
  bool has_extra_row_ = false;
  bool has_labelled_sizes_ = false;  ///< The last case had a size such as [3].
  bool was_one_line_ = false;        ///< The last case was on a single line.

  std::optional<CaseBody> scanned_;  ///< the next case, if `more` has scanned it whole
  core::Buffer scanned_values_;
  std::size_t scanned_offset_ = 0;
  // After a fast path declines some lines, it is not tried again before this line number.
  std::size_t fixed_width_retry_line_ = 0;
  std::size_t spaced_retry_line_ = 0;
};

}  // namespace gridbfs::text
