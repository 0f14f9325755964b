// The one reader of inputs: the cases of a text, one at a time, in bounded memory.
#pragma once

#include "kernels/text/case_body.hpp"
#include "kernels/text/fixed_width_scan.hpp"
#include "kernels/text/lexer.hpp"
#include "kernels/text/pasted_answer.hpp"

namespace gridbfs::text {

/// The start of a case, with all that a reader needs in order to go on from there.
struct Position {
  std::size_t offset = 0;
  std::size_t line = 1;
  std::size_t cases = 0;    ///< before it
  std::size_t answers = 0;  ///< the pasted ones before it
  std::uint64_t count = 0;  ///< of all cases, if the first line gives it
  const core::Puzzle* puzzle = nullptr;
};

class CaseReader {
 public:
  /// The candidates must outlive the reader. Without an instruction set there is no fast path.
  CaseReader(std::span<const core::Puzzle> candidates, std::optional<core::Isa> isa)
      : puzzles_(candidates),
        scanner_(isa),
        lines_(isa),
        pasted_(isa.value_or(core::kBuiltIsas[0])) {}

  /// Starts on another text; the reader's memory is reused.
  void open(Source& source);
  /// Returns true if a case follows. The last case must still be where `read` has put it, since an
  /// answer may be pasted after it. This and `read` throw InputError, and this core::KernelFault.
  bool more() {
    is_found_ = is_found_ || scan_clean_case() || find_case();
    return is_found_;
  }
  /// Returns the most values that the case which `more` has found can have.
  [[nodiscard]] std::size_t upcoming_values();
  /// Appends the case that `more` has found.
  void read(core::GridList& grids);
  void read_all(core::GridList& grids) {
    while (more()) read(grids);
  }

  // These let several readers share a text, unless it is UTF-16. They are in positions.cpp.
  [[nodiscard]] bool can_resume() const { return !lines_.window.is_utf16(); }
  /// Returns the start of the case that `more` has found, or else the end of the text.
  [[nodiscard]] Position position();
  /// Returns the end of the lines that it has looked at.
  [[nodiscard]] std::size_t lexed_offset() const { return lines_.window.offset(); }
  /// Goes on from the position of a case. The source starts at its offset.
  void resume(Source& source, const Position& position);
  /// Looks for what seems the start of a case of that puzzle, on a line that starts after `offset`
  /// and before `end`. The source starts at `offset`. If it finds one, it goes on from there as if
  /// a vast number of cases came before.
  bool guess_position(Source& source, const core::Puzzle& puzzle, std::size_t offset,
                      std::size_t end);

  /// Returns the text's puzzle, or null until a case has been read.
  [[nodiscard]] const core::Puzzle* puzzle() const {
    return cases_ > 0 ? candidates_.data() : nullptr;
  }
  /// Returns how many cases have been read.
  [[nodiscard]] std::size_t cases() const { return cases_; }
  /// Returns the number, from 1, of the case that the last error was in.
  [[nodiscard]] std::size_t failed_case() const { return cases_ + (row_too_many_ ? 0 : 1); }
  /// Returns true if what is left of the text fits the window.
  [[nodiscard]] bool is_near_end() const { return lines_.window.ended(); }
  /// Returns true if the text, read to its end, had this many lines and bytes, and held only
  /// digits, spaces and LF.
  [[nodiscard]] bool is_plain(std::size_t lines, std::size_t bytes) const {
    return lines_.is_plain && !lines_.window.has_mark() && lines_.next_line == lines + 1 &&
           lines_.window.offset() == bytes;
  }
  /// Returns the lines so far that the vector scans did not take.
  [[nodiscard]] std::size_t lexed_lines() const { return lines_.lexed; }
  [[nodiscard]] const Warnings& warnings() const { return lines_.warnings; }
  /// Returns the warnings so far, and forgets them.
  Warnings take_warnings() { return std::exchange(lines_.warnings, {}); }

 private:
  struct Gap;

  /// No list of answers is this long. So a reader that has guessed its place refuses whatever
  /// depends on the number of cases before it, and leaves that to one that knows.
  static constexpr std::size_t kVastNumber = std::size_t{1} << 62;

  void start(const Position& position);

  // These are the rules for the text around the cases, in case_reader.cpp.
  bool find_case();
  bool opens_case(const Line& head, const Gap& gap);
  bool opens_case_of_one_value(const Line& head, const Gap& gap);
  bool has_labels(const Line& head);
  bool is_mistyped_tiny_case(const Line& line);
  bool is_right_answer(const Line& line);
  void pass_number(const Line& line, Gap& gap);
  void pass_row(const Line& line, const Gap& gap);
  void pass_text(const Line& line, const Gap& gap);
  void end_text(const Gap& gap);
  void require_no_doubt(const Gap& gap) const;

  // These read the lines of a case, in case_lines.cpp.
  [[nodiscard]] std::optional<Body> whole_case(const Line& line) const;
  void refuse_if_whole_case(const Line& line) const;
  Body read_lines(core::GridList& grids);
  /// Returns a case of size `n` that passes the test, of the first puzzle for which one does.
  [[nodiscard]] std::optional<Body> find_body(std::uint64_t n, auto test) const {
    for (const core::Puzzle& puzzle : candidates_) {
      if (Body body(puzzle, n); test(body)) return body;
    }
    return std::nullopt;
  }

  // These are the fast paths, in fast_paths.cpp.
  bool scan_clean_case();
  bool scan_clean_lines(Body& body, core::GridList& grids);
  bool scan_spaced_lines(Body& body, core::GridList& grids);
  std::uint8_t* room_for(const Body& body, std::size_t more, core::GridList& grids) const;

  std::span<const core::Puzzle> puzzles_;
  std::span<const core::Puzzle> candidates_;  ///< one, after the first case
  std::optional<CleanScanner> scanner_;
  Lines lines_;
  PastedAnswer pasted_;
  std::uint64_t count_ = 0;
  std::size_t cases_ = 0;
  std::size_t answers_ = 0;
  bool is_found_ = false;  ///< `more` has found a case that has not been read
  bool row_too_many_ = false;
  bool has_labelled_sizes_ = false;  ///< The last case had a size such as [3].
  bool was_one_line_ = false;        ///< It had its values on the line of its size.

  std::optional<Body> scanned_;  ///< the next case, if `more` has scanned it whole
  core::Buffer scanned_values_;
  std::size_t scanned_offset_ = 0;
  std::size_t clean_from_ = 0;  ///< A scan that has declined some lines is not tried before these.
  std::size_t spaced_from_ = 0;
};

}  // namespace gridbfs::text
