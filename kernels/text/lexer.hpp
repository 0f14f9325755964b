// The lexer: text as people save it, as classified lines. It hides line ends, comments and blank
// lines, and can look two lines ahead.
#pragma once

#include <array>

#include "kernels/text/line.hpp"
#include "kernels/text/spaced_scan.hpp"
#include "kernels/text/warnings.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

class Lines {
 public:
  /// Without an instruction set, it takes every character by itself.
  explicit Lines(std::optional<core::Isa> isa) : scanner(isa) {}

  /// Starts at the window's view, which has that line number.
  void start(std::size_t line);

  /// Returns the next line, or a later one. Throws InputError for bytes that no text holds.
  const Line& peek(std::size_t ahead = 0) {
    assert(ahead < ring_.size());
    for (; held <= ahead; ++held) read(ring_[(head_ + held) % ring_.size()]);
    return ring_[(head_ + ahead) % ring_.size()].line;
  }
  /// Warns of the comments before the next line, unless that has been done.
  void pass_comments();
  void pop();
  /// Pops a line, with a warning that says what it was taken for.
  void pass(std::string_view what);
  /// Moves past lines that a vector scan has taken from the window.
  void skip(std::size_t bytes, std::size_t lines) {
    assert(held == 0);
    window.advance(bytes);
    next_line += lines;
  }

  Window window;              ///< it stands after the lines that are held
  std::size_t held = 0;       ///< the lines that were peeked at
  std::size_t next_line = 1;  ///< the number of the one at which the window stands
  std::size_t lexed = 0;      ///< the lines so far that no vector scan has taken
  bool is_plain = true;       ///< no line has had a separator but the space, or an end but LF
  Warnings warnings;
  std::optional<SpacedScanner> scanner;

 private:
  struct Slot {
    Line line;
    Warnings comments;  ///< the lines before it that hold nothing else
  };
  enum class Ending : std::uint8_t { line_end, comment, end_of_text };

  void read(Slot& slot);
  Ending read_content(Line& line);
  Ending read_comment(const Line& line);
  Ending take_line_end(const Line& line);
  void require_bounded(const Line& line) const;

  std::array<Slot, 4> ring_;
  std::size_t head_ = 0;
};

}  // namespace gridbfs::text
