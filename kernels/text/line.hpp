// A line as the reader sees it: its kind and its values, without spaces, punctuation or comment.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gridbfs/diagnostics.hpp"
#include "kernels/text/line_allocator.hpp"

namespace gridbfs::text {

using Values = std::span<const std::uint8_t>;

/// The runs of digits in a line, whatever stands around them. A value saturates.
struct Numbers {
  std::size_t count = 0;
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  std::uint64_t last = 0;
};

/// How many characters of each sort a line has. It tells a title from data in some other form.
struct Census {
  std::size_t letters = 0;
  std::size_t strays = 0;  ///< letters and marks: all that are neither digits nor separators
  std::size_t digits = 0;
  std::size_t single_digits = 0;  ///< that touch no other digit
  std::size_t lone_digits = 0;    ///< that touch no letter either
};

struct Line {
  enum class Kind : std::uint8_t {
    number,  ///< one whole number: a size, a count or an answer
    label,   ///< one number with punctuation, such as [3] or 3.; it is a size or a title
    row,     ///< several numbers, and nothing else
    text,
    end,
  };
  /// The values of the tokens that are no single digit.
  static constexpr std::uint8_t kLongNumber = 10, kWord = 11;

  /// A message points only at one of the first three tokens that have some value. So only those are
  /// remembered, and a line of any length takes a byte for each token.
  static constexpr int kRemembered = 3;
  struct Token {
    std::size_t index;
    std::size_t column;
    std::size_t text_end;  ///< in `token_text`; it starts where the token before it ends
  };

  /// Past the last token, this is the end of the line.
  [[nodiscard]] Location place(std::size_t token = 0) const;
  [[nodiscard]] std::string quoted(std::size_t token = 0) const;
  /// Returns the index of the first token that is no number, or else the number of tokens.
  [[nodiscard]] std::size_t first_word() const;

  Kind kind = Kind::end;
  std::size_t line = 0;
  std::size_t offset = 0;                                         ///< of its first byte in the text
  std::vector<std::uint8_t, LineAllocator<std::uint8_t>> values;  ///< one for each token
  Numbers numbers;
  Census census;
  bool has_brackets = false;  ///< before its third token
  std::size_t columns = 0;    ///< before its comment
  std::vector<Token> tokens;
  std::string token_text;
};

}  // namespace gridbfs::text
