#include "kernels/text/line.hpp"

#include <algorithm>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {

Location Line::location(std::size_t token) const {
  const auto found = std::ranges::find(tokens, token, &Token::index);
  assert(found != tokens.end() || token >= values.size());
  return {line, found != tokens.end() ? found->column : columns + 1};
}

std::string Line::quoted(std::size_t token) const {
  const auto found = std::ranges::find(tokens, token, &Token::index);
  assert(found != tokens.end());
  const std::size_t start = found == tokens.begin() ? 0 : std::prev(found)->text_end;
  return text::quoted(std::string_view(token_text).substr(start, found->text_end - start));
}

std::size_t Line::first_word() const {
  const auto is_word = [&](const Token& token) { return values[token.index] == kWord; };
  const auto found = std::ranges::find_if(tokens, is_word);
  return found != tokens.end() ? found->index : values.size();
}

}  // namespace gridbfs::text
