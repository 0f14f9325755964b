// The lexer turns free-form text into classified lines. It hides line ends, comments and blank
// lines, and can look two lines ahead.
#pragma once

#include <array>

#include "kernels/text/line.hpp"
#include "kernels/text/spaced_scan.hpp"
#include "kernels/text/warnings.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

class Lexer {
 public:
  /// Without an instruction set, the lexer reads one character at a time.
  explicit Lexer(std::optional<core::Isa> isa) : scanner(isa) {}

  /// Starts at the window's view, which has that line number.
  void start(std::size_t line);

  /// Returns the next line, or a later one. Throws InputError for binary data.
  const Line& peek(std::size_t ahead = 0) {
    assert(ahead < ring_.size());
    for (; peeked <= ahead; ++peeked) read(ring_[(head_ + peeked) % ring_.size()]);
    return ring_[(head_ + ahead) % ring_.size()].line;
  }
  /// Warns about the comments before the next line, unless that has been done.
  void warn_about_comments();
  void pop();
  /// Pops a line, with a warning that it was ignored as `what`.
  void ignore(std::string_view what);
  /// Moves past lines that a vector scan has taken from the window.
  void skip(std::size_t bytes, std::size_t lines) {
    assert(peeked == 0);
    window.advance(bytes);
    next_line += lines;
  }

  Window window;              ///< positioned after the peeked lines
  std::size_t peeked = 0;     ///< lines in the lookahead buffer
  std::size_t next_line = 1;  ///< the line number at the window's position
  std::size_t lexed = 0;      ///< the lines so far that no vector scan has taken
  bool is_plain = true;       ///< so far, only spaces and LF as separators
  Warnings warnings;
  std::optional<SpacedScanner> scanner;

 private:
  struct Slot {
    Line line;
    Warnings comments;  ///< for the comment-only lines before `line`
  };
  enum class Terminator : std::uint8_t { line_end, comment, end_of_text };

  void read(Slot& slot);
  Terminator read_content(Line& line);
  Terminator read_comment(const Line& line);
  Terminator take_line_end(const Line& line);
  void require_bounded(const Line& line) const;

  std::array<Slot, 4> ring_;
  std::size_t head_ = 0;
};

}  // namespace gridbfs::text
