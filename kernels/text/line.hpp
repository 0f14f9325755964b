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

/// The runs of digits in a line, whatever surrounds them. A value saturates instead of overflowing.
struct Numbers {
  std::size_t count = 0;
  std::uint64_t first = 0;
  std::uint64_t second = 0;
  std::uint64_t last = 0;
};

/// A line's character counts by class. They distinguish a title from data in an unsupported format.
struct CharCounts {
  std::size_t letters = 0;
  std::size_t non_digits = 0;  ///< letters and punctuation, but not separators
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
  /// The values of the tokens that are not a single digit.
  static constexpr std::uint8_t kLongNumber = 10, kWord = 11;

  /// An error message only ever points at one of the first three tokens with a given value. So only
  /// those tokens are recorded in `tokens`, and a line of any length takes one byte per token.
  static constexpr int kTokensPerValue = 3;
  struct Token {
    std::size_t index;
    std::size_t column;
    std::size_t text_end;  ///< in `token_text`; it starts where the token before it ends
  };

  /// Returns a token's location, or the end of the line for an index past the last token.
  [[nodiscard]] Location location(std::size_t token = 0) const;
  [[nodiscard]] std::string quoted(std::size_t token = 0) const;
  /// Returns the index of the first token that is not a number, or else the number of tokens.
  [[nodiscard]] std::size_t first_word() const;

  Kind kind = Kind::end;
  std::size_t line = 0;
  std::size_t offset = 0;                                         ///< of its first byte in the text
  std::vector<std::uint8_t, LineAllocator<std::uint8_t>> values;  ///< one for each token
  Numbers numbers;
  CharCounts char_counts;
  bool has_brackets = false;  ///< before its third token
  std::size_t columns = 0;    ///< before its comment
  std::vector<Token> tokens;
  std::string token_text;
};

}  // namespace gridbfs::text
