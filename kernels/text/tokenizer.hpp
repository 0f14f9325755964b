#pragma once

#include <array>

#include "kernels/text/line.hpp"
#include "kernels/text/spaced_scan.hpp"

namespace gridbfs::text {

/// Builds a Line from its characters, which exclude the comment and the line end.
class Tokenizer {
 public:
  /// Clears the line, but keeps its capacity.
  explicit Tokenizer(Line& line);

  /// Takes the first character of the text, and returns its length.
  std::size_t take_character(std::string_view text);
  /// Takes a few single digits that are each followed by one separator, which is the common case.
  /// Returns the bytes that it has taken.
  std::size_t take_short_run(std::string_view text);
  /// Takes many single digits at once, if the line is long and has them next. Returns the bytes
  /// that it has taken. 128 more must be readable after the text.
  std::size_t take_many(std::string_view text, const SpacedScanner& scanner) {
    return line_.columns >= next_scan_ && token_value_ == kNoToken ? scan(text, scanner) : 0;
  }
  void finish();

 private:
  static constexpr int kNoToken = -1;
  /// A message quotes less of a token than this.
  static constexpr std::size_t kMaxTokenBytes = 32;
  /// A vector scan of fewer columns costs more than it saves.
  static constexpr std::size_t kColumnsBetweenScans = 64;

  std::size_t scan(std::string_view text, const SpacedScanner& scanner);
  void extend_token(char folded, std::string_view bytes);
  void end_token();
  void extend_number(char digit);
  void end_number(bool letter_follows);

  Line& line_;
  std::array<std::uint8_t, Line::kWord + 1> recorded_tokens_{};  ///< a count for each value
  std::size_t next_scan_ = kColumnsBetweenScans;

  // The state of the current token and of the current run of digits.
  int token_value_ = kNoToken;
  std::size_t token_column_ = 0;
  std::array<char, kMaxTokenBytes + 3> token_text_{};  ///< + 3 for a last 4-byte character
  std::size_t token_bytes_ = 0;
  std::uint64_t number_ = 0;
  std::size_t number_digits_ = 0;
  bool follows_letter_ = false;
};

}  // namespace gridbfs::text
