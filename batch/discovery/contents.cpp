#include "batch/discovery/contents.hpp"

#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {
namespace {

/// Classifying looks this far for anything but numbers. It only decides how a file is counted.
constexpr std::size_t kBytesOfNumbers = 128;

/// Returns what `test` returns, or an empty value if the file cannot be read to that point.
auto or_nothing(auto test) -> decltype(test()) {
  try {
    return test();
  } catch (const FileError&) {
    return {};
  }
}

/// A terminal's escapes and a final Ctrl-Z are found in text too.
bool has_binary_byte(std::string_view text) {
  return std::ranges::any_of(text,
                             [](unsigned char c) { return c < '\a' || (c > '\r' && c < '\x1A'); });
}

/// It goes by the head. Byte-order marks and the NUL bytes of UTF-16 do not count.
bool has_only_numbers(std::string_view head) {
  const bool is_utf16 = head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
  const auto fits = [&](char c) {
    return text::is_digit(c) || contains(std::string_view(" \n\r\t-\x1A\xEF\xBB\xBF\xFE\xFF"), c) ||
           (is_utf16 && c == '\0');
  };
  return std::ranges::all_of(head, fits) && std::ranges::any_of(head, text::is_digit);
}

bool is_input_text(ByteSource& text, NameHint hint) {
  if (hint == NameHint::text_input) return !is_note(text);
  // Documentation often quotes an input.
  if (hint == NameHint::documentation && ignored_lines_if_valid(*text.reread()) != 0) return false;
  return shape_of(text, hint == NameHint::maybe_answer).looks_like_input;
}

}  // namespace

Contents contents_of(std::unique_ptr<ByteSource> stored, std::string_view name, NameHint hint) {
  const bool has_lost_signature =
      is_compressed_name(name) && detect_format(stored->head()) == FileFormat::none;
  const std::unique_ptr<ByteSource> source = decompress_if_compressed(std::move(stored));
  const FileFormat packing = detect_format(source->head());
  if (is_archive(packing)) return Contents::archive;
  if (packing != FileFormat::none) return Contents::unsupported;
  const std::string_view start = source->head().substr(0, kBytesOfNumbers);
  if (is_input_text(*source, hint)) return Contents::input;
  const bool is_numbers = has_only_numbers(start);
  source->verify(kBytesWorthVerifying);
  if (is_numbers) return Contents::numbers;
  return has_lost_signature ? Contents::input : Contents::other;
}

TextShape shape_of(const FileRef& file) {
  return or_nothing([&] { return shape_of(*open_file(file)); });
}

bool is_valid_input(const FileRef& file) {
  return or_nothing([&] { return ignored_lines_if_valid(*open_file(file)).has_value(); });
}

bool holds_archive(const FileRef& file) {
  return or_nothing([&] {
    return is_archive(detect_format(decompress_if_compressed(open_stored(file))->head()));
  });
}

bool have_same_bytes(const FileRef& one, const FileRef& other) {
  return or_nothing([&] { return have_same_bytes(*open_stored(one), *open_stored(other)); });
}

bool is_binary(const FileRef& file) {
  return or_nothing([&] {
    const std::unique_ptr<ByteSource> source = open_stored(file);
    if (detect_format(source->head()) != FileFormat::none) return true;
    text::Window window;
    window.open(*source);
    if (!has_binary_byte(window.view())) return false;
    for (; !window.ahead(1).empty(); window.advance(window.view().size())) {
      if (window.view().find_first_not_of('\0') != std::string_view::npos) return true;
    }
    return false;
  });
}

bool may_be_answer(const FileRef& file) {
  return !or_nothing([&] {
    const std::unique_ptr<ByteSource> source = open_file(file);
    source->verify(kBytesWorthVerifying);
    return !has_only_numbers(source->head());
  });
}

}  // namespace gridbfs::batch
