// The lexer: text as people save it, as classified lines. It hides line ends, every kind of space,
// spreadsheet punctuation, comments and blank lines.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "gridbfs/diagnostics.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

using Values = std::span<const std::uint8_t>;

/// Tells whether a character of `Line::folded` stands between tokens.
constexpr bool separates(char folded) { return folded == ' ' || folded == '['; }

struct Line {
  enum class Kind : std::uint8_t {
    number,  ///< one whole number: a size, a count or an answer
    label,   ///< one number with punctuation, such as [3], -3 or 1/5; it is a size or a title
    row,     ///< only numbers, or mostly numbers from its start on
    text,
    end,
  };
  /// The values of the tokens that are no single digit.
  static constexpr std::uint8_t kLongNumber = 10, kWord = 11;

  /// Past the last token, this is the end of the line.
  [[nodiscard]] Location place(std::size_t token = 0) const;
  [[nodiscard]] std::string quoted(std::size_t token = 0) const;
  /// Returns the index of the first token with that value, or else the number of tokens.
  [[nodiscard]] std::size_t find(int value, std::size_t from = 0) const;
  [[nodiscard]] std::size_t first_word() const { return find(kWord); }

  /// A stretch of a long line whose text was dropped. It stood before this place in `folded`.
  struct Omission {
    std::size_t before;
    std::size_t tokens;
    std::size_t columns;
  };

  Kind kind = Kind::end;
  std::size_t line = 0;
  std::string content;
  std::string folded;                ///< a plain character for each column
  std::vector<std::uint8_t> values;  ///< one for each token
  std::vector<Omission> omissions;
  std::uint64_t n = 0;         ///< the digits of the first token; it saturates
  bool after_comment = false;  ///< a line that is all comment came before it
  bool has_comment = false;
  /// It is text that is rich in single digits, so only the lines around it can tell whether it is a
  /// title such as "1. 3x3", or a row such as "(1,3,3)".
  bool is_doubtful = false;
};

class Lines {
 public:
  void open(Source& source);

  /// Returns the next line, or a later one. Throws InputError for bytes that no text holds.
  const Line& peek(std::size_t ahead = 0) {
    assert(ahead <= 2);
    while (held <= ahead) read(ring_[(head_ + held++) % ring_.size()]);
    return ring_[(head_ + ahead) % ring_.size()];
  }
  void pop();
  /// Notes a line that is passed over. Every one is counted, and the first few are kept.
  void warn(const Line& line, std::string_view what);

  Window window;            ///< it stands after the lines that are held
  std::size_t held = 0;     ///< the lines that were peeked at
  std::size_t lexed = 0;    ///< the lines so far that came through here
  std::size_t scanned = 0;  ///< and those that the vector scan took from the window
  bool is_plain = true;     ///< no line has had a separator but the space, or an end but LF
  std::vector<Warning> warnings;
  std::size_t warning_count = 0;

 private:
  void read(Line& line);
  bool fetch(Line& line);
  void lex(Line& line, std::size_t end);

  std::array<Line, 4> ring_;
  std::size_t head_ = 0;

  // These describe the line that is being read.
  std::size_t lexed_bytes_ = 0;                        ///< of its `content`
  char before_ = ' ';                                  ///< the last folded character
  std::array<int, Line::kWord + 1> stretches_with_{};  ///< the kept ones that hold each value
};

}  // namespace gridbfs::text
