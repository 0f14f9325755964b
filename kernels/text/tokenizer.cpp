#include "kernels/text/tokenizer.hpp"

#include <algorithm>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

constexpr std::uint64_t kLargestNumber = 1'000'000'000'000'000'000;

/// Returns a character as the lexer sees it: a digit, ' ' for a separator, '[' for one that may
/// also surround labels, 'a' for a letter, and otherwise a punctuation character.
constexpr char fold(char32_t code) {
  const auto in = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  const auto among = [&](std::u32string_view all) { return all.find(code) != all.npos; };
  if (among(U" \t\f\v,;\"\u00A0\u202F\u205F\u2060\u3000\uFEFF") || in(0x2000, 0x200D)) return ' ';
  if (among(U"[]'‘’“”")) return '[';
  if (code < 0xC0) return in('a', 'z') || in('A', 'Z') ? 'a' : static_cast<char>(code);
  return in(0x2000, 0x2BFF) || in(0x3000, 0x303F) ? '?' : 'a';  // punctuation and symbols
}

constexpr auto kLatin1 = [] {
  std::array<char, 256> all{};
  for (char32_t code = 0; code < all.size(); ++code) all[code] = fold(code);
  return all;
}();

bool is_ascii_separator(unsigned char byte) { return byte < 128 && kLatin1[byte] == ' '; }

struct Folded {
  char character;
  std::size_t length;
};

Folded fold_first(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  if (byte < 128 || byte == 0xA0) return {kLatin1[byte], 1};  // 0xA0 is Latin-1's no-break space.
  const Character character = first_character(text);
  const bool is_full_width = character.code >= 0xFF01 && character.code <= 0xFF5E;
  const char32_t code = is_full_width ? character.code - 0xFF01 + '!' : character.code;
  return {code < kLatin1.size() ? kLatin1[code] : fold(code), character.bytes.size()};
}

Line::Kind kind_of(const Line& line) {
  using enum Line::Kind;
  const std::size_t tokens = line.values.size();
  if (tokens == 0) return end;
  if (line.first_word() == tokens) {
    if (tokens > 1) return row;
    return line.has_brackets ? label : number;
  }
  return tokens == 1 && line.numbers.count == 1 && line.char_counts.letters == 0 ? label : text;
}

}  // namespace

Tokenizer::Tokenizer(Line& line) : line_(line) {
  line.values.clear();
  line.numbers = {};
  line.char_counts = {};
  line.has_brackets = false;
  line.columns = 0;
  line.tokens.clear();
  line.token_text.clear();
}

std::size_t Tokenizer::take_character(std::string_view text) {
  const auto [folded, length] = fold_first(text);
  ++line_.columns;
  if (is_digit(folded)) {
    extend_number(folded);
  } else {
    const bool is_letter = folded == 'a';
    end_number(is_letter);
    follows_letter_ = is_letter;
    if (is_letter) ++line_.char_counts.letters;
  }
  if (folded == '[' && line_.values.size() < 2) line_.has_brackets = true;
  if (folded == ' ' || folded == '[') {
    end_token();
  } else {
    if (!is_digit(folded)) ++line_.char_counts.non_digits;
    extend_token(folded, text.substr(0, length));
  }
  return length;
}

std::size_t Tokenizer::take_short_run(std::string_view text) {
  if (token_value_ != kNoToken) return 0;
  const std::size_t end = std::min(text.size(), kColumnsBetweenScans);
  std::size_t at = 0;
  for (; at + 1 < end && is_digit(text[at]) && is_ascii_separator(text[at + 1]); at += 2) {
    ++line_.columns;
    extend_number(text[at]);
    extend_token(text[at], text.substr(at, 1));
    ++line_.columns;
    end_number(false);
    end_token();
  }
  return at;
}

void Tokenizer::finish() {
  end_number(false);
  end_token();
  line_.kind = kind_of(line_);
}

void Tokenizer::extend_token(char folded, std::string_view bytes) {
  const int own = is_digit(folded) ? folded - '0' : Line::kWord;
  if (token_value_ == kNoToken) {
    token_value_ = own;
    token_column_ = line_.columns;
    token_bytes_ = 0;
  } else {
    token_value_ = std::max({token_value_, own, int{Line::kLongNumber}});
  }
  if (token_bytes_ >= kMaxTokenBytes) return;
  for (const char byte : bytes) token_text_[token_bytes_++] = byte;
}

void Tokenizer::end_token() {
  if (token_value_ == kNoToken) return;
  if (recorded_tokens_[token_value_] < Line::kTokensPerValue) {
    ++recorded_tokens_[token_value_];
    for (const char byte : std::span(token_text_).first(token_bytes_))
      line_.token_text.push_back(byte);
    line_.tokens.push_back({line_.values.size(), token_column_, line_.token_text.size()});
  }
  line_.values.push_back(static_cast<std::uint8_t>(token_value_));
  token_value_ = kNoToken;
}

void Tokenizer::extend_number(char digit) {
  number_ = std::min(10 * number_ + (digit - '0'), kLargestNumber);
  ++number_digits_;
}

void Tokenizer::end_number(bool letter_follows) {
  if (number_digits_ == 0) return;
  Numbers& numbers = line_.numbers;
  if (numbers.count == 0) numbers.first = number_;
  if (numbers.count == 1) numbers.second = number_;
  numbers.last = number_;
  ++numbers.count;
  CharCounts& char_counts = line_.char_counts;
  char_counts.digits += number_digits_;
  if (number_digits_ == 1) ++char_counts.single_digits;
  if (number_digits_ == 1 && !follows_letter_ && !letter_follows) ++char_counts.lone_digits;
  number_ = 0;
  number_digits_ = 0;
}

/// The vector scan reports no columns, so its result is discarded if one of its tokens would have
/// to be recorded in `Line::tokens`.
[[gnu::noinline]] std::size_t Tokenizer::scan(std::string_view text, const SpacedScanner& scanner) {
  constexpr std::size_t kChunkBytes = 4096;
  std::array<std::uint8_t, kChunkBytes / 2 + 128> values;
  const Scanned scanned =
      scanner.values(text.data(), std::min(text.size(), kChunkBytes), values.data());
  const std::string_view found(reinterpret_cast<const char*>(values.data()), scanned.values);
  bool is_kept = scanned.values > 0 && line_.numbers.count >= 2 && line_.values.size() >= 2;
  for (char value = 0; value <= 9 && is_kept; ++value)
    is_kept = recorded_tokens_[value] == Line::kTokensPerValue || found.find(value) == found.npos;
  if (!is_kept) {
    next_scan_ = line_.columns + std::max(scanned.bytes / 4, kColumnsBetweenScans);
    return 0;
  }
  line_.values.insert(line_.values.end(), values.begin(), values.begin() + scanned.values);
  line_.columns += scanned.bytes;
  line_.numbers.count += scanned.values;
  line_.numbers.last = line_.values.back();
  line_.char_counts.digits += scanned.values;
  line_.char_counts.single_digits += scanned.values;
  line_.char_counts.lone_digits += scanned.values;
  return scanned.bytes;
}

}  // namespace gridbfs::text
