// The tolerant lexer: text as people save it, as lines of numbers. It hides line endings, every
// kind of space, spreadsheet punctuation and blank lines, and sets lines of prose aside.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gridbfs/diagnostics.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::text {

struct Token {
  enum class Kind : std::uint8_t {
    whole,    ///< digits only
    numeric,  ///< a number of another form, such as -3 or 2.5
    word,
  };
  static constexpr std::size_t kKept = 24;

  Kind kind = Kind::whole;
  std::size_t column = 0;
  std::size_t length = 0;            ///< in bytes
  std::uint64_t value = 0;           ///< of a whole number; it saturates
  std::array<char, kKept> spelling;  ///< the first bytes

  [[nodiscard]] bool is_digit() const { return kind == Kind::whole && length == 1; }
  /// As a message quotes it.
  [[nodiscard]] std::string quoted() const;
};

/// A line of prose, by its first word.
struct Note {
  std::size_t line;
  Token word;
};

/// A line of numbers, or the end of the text, with the prose that came before it.
struct Line {
  static constexpr std::size_t kKeptNotes = 20;

  std::size_t number = 0;
  std::size_t end_column = 0;
  std::vector<std::uint8_t> values;  ///< a byte for each token; none at the end of the text
  Token first;

  // The first token may be a size, so these describe the others.
  std::optional<Token> odd;                             ///< the first that is no single digit
  std::uint32_t digits = 0;                             ///< bit d: digit d stands here
  std::uint32_t repeated = 0;                           ///< bit d: more than once
  std::array<std::array<std::size_t, 2>, 10> column{};  ///< of its first and second place

  std::vector<Note> notes;  ///< the first kKeptNotes
  std::size_t note_count = 0;

  [[nodiscard]] bool is_end() const { return values.empty(); }
  [[nodiscard]] bool is_bare() const { return values.size() == 1; }
  [[nodiscard]] Location start() const { return {number, is_end() ? end_column : first.column}; }
};

class Lines {
 public:
  static constexpr std::size_t kLookahead = 3;

  /// A line may hold `max_tokens`.
  void open(Source& source, std::size_t max_tokens);

  /// Throws InputError for bytes that no text holds.
  Line& peek(std::size_t ahead = 0) {
    while (held_ <= ahead) {
      Line& line = ring_[(head_ + held_++) % ring_.size()];
      line.notes.clear();
      line.note_count = 0;
      if (!read_clean_size(line)) read_line(line);
    }
    return ring_[(head_ + ahead) % ring_.size()];
  }
  void pop() {
    head_ = (head_ + 1) % ring_.size();
    --held_;
  }

  /// The lines that were peeked at; the window stands after them.
  [[nodiscard]] std::size_t held() const { return held_; }
  [[nodiscard]] bool is_exhausted() const {
    return held_ == 0 && window_.ended() && window_.view().empty();
  }
  /// The lines so far that took the slow way.
  [[nodiscard]] std::size_t lexed() const { return number_ - 1 - skipped_; }
  Window& window() { return window_; }
  /// Passes over whole lines that the caller has read from the window.
  void skip(std::size_t lines, std::size_t bytes) {
    window_.advance(bytes);
    number_ += lines;
    skipped_ += lines;
  }

 private:
  enum class Break : std::uint8_t { none, space, line, end };

  void read_line(Line& line);
  bool read_clean_size(Line& line);
  /// Returns the first word if the line is prose.
  std::optional<Token> read_tokens(Line& line);
  void read_token(Token& token);
  /// What the next character is, and how many bytes it has.
  Break classify(std::size_t& size);

  Window window_;
  std::array<Line, kLookahead + 1> ring_;
  std::size_t head_ = 0;
  std::size_t held_ = 0;
  std::size_t number_ = 1;
  std::size_t skipped_ = 0;
  std::size_t column_ = 1;
  std::size_t max_tokens_ = 0;
  bool at_end_ = false;
};

}  // namespace gridbfs::text
