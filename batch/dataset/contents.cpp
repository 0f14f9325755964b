#include "batch/dataset/contents.hpp"

#include <new>

#include "batch/dataset/file_reader.hpp"
#include "batch/packed/damage.hpp"
#include "batch/system/names.hpp"

namespace gridbfs::batch {
namespace {

/// Returns what `test` returns, or false if the file cannot be read to that point.
bool passes(auto test) {
  try {
    return test();
  } catch (const FileError&) {
    return false;
  }
}

/// A terminal's escapes and a final Ctrl-Z are found in text too.
bool has_binary_byte(std::string_view text) {
  return std::ranges::any_of(text,
                             [](unsigned char c) { return c < '\a' || (c > '\r' && c < '\x1A'); });
}

bool has_letter(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return is_lower(lower(c)); });
}

bool has_only_numbers(std::string_view text) {
  return text.find_first_not_of("0123456789- \t\r\n\x1A") == text.npos &&
         std::ranges::any_of(text, text::is_digit);
}

/// Says how large the cases of a valid input are, and how many of its lines were passed over.
struct InputSummary {
  int largest_n = 0;
  std::size_t passed_lines = 0;
};

InputSummary summarize_input(ByteSource& source) {
  text::CaseReader reader(core::puzzles(), core::choose_isa());
  core::GridList grids;
  int largest = 0;
  try {
    for (reader.open(source); reader.more();) {
      grids.truncate(0);
      reader.read(grids);
      largest = std::max(largest, grids.grids().front().n);
    }
  } catch (const InputError&) {
    return {};
  }
  return {largest, reader.warnings().count()};
}

/// The start of a file is enough to tell most files from inputs, however long they are.
Contents contents_of_text(ByteSource& source) {
  text::Window window;
  window.open(source);
  const std::string_view start = window.view();
  const std::string_view first_line =
      start.substr(0, start.find('\n', start.find_first_not_of(" \t\r\n")));
  if (has_binary_byte(start) || has_letter(first_line)) return Contents::other;
  const InputSummary input = summarize_input(*source.reread());
  if (input.largest_n >= 2 && (input.passed_lines == 0 || !has_letter(start)))
    return Contents::input;
  return has_only_numbers(start) ? Contents::numbers : Contents::other;
}

/// Takes a text byte by byte, and tells whether it has words, and whether it has a line of values.
/// Such a line holds only numbers, or else more single digits than words.
class ProseTest {
 public:
  void take(char c) {
    if (!contains(std::string_view(" \t\r\n,;[](){}|"), c)) {
      ++length_;
      is_word_ = is_word_ || !text::is_digit(c);
      return;
    }
    end_token();
    if (c == '\n' || c == '\r') end_line();
  }

  bool has_words = false;
  bool has_values = false;

 private:
  void end_token() {
    if (is_word_) ++words_;
    if (!is_word_ && length_ > 0) ++numbers_;
    if (!is_word_ && length_ == 1) ++digits_;
    length_ = 0;
    is_word_ = false;
  }

  void end_line() {
    has_words = has_words || words_ > 0;
    has_values =
        has_values || (words_ == 0 ? numbers_ > 0 : digits_ > std::max<std::size_t>(words_, 2));
    words_ = 0;
    numbers_ = 0;
    digits_ = 0;
  }

  std::size_t length_ = 0;  ///< of the token so far
  bool is_word_ = false;
  std::size_t words_ = 0;  ///< in the line so far
  std::size_t numbers_ = 0;
  std::size_t digits_ = 0;
};

bool has_packing(const FileRef& file) {
  return packing_of(open_stored(file)->head()) != Packing::none;
}

}  // namespace

Contents contents_of(const FileRef& file) {
  try {
    const std::unique_ptr<ByteSource> source = unpacked_if_packed(open_stored(file));
    const Packing packing = packing_of(source->head());
    if (is_archive(packing)) return Contents::archive;
    if (packing != Packing::none) return Contents::unread;
    const Contents contents = contents_of_text(*source);
    if (contents == Contents::input) return contents;
    source->verify(kBytesWorthVerifying);
    const bool has_lost_signature =
        contents == Contents::other && is_packed_name(file.name) && !has_packing(file);
    return has_lost_signature ? Contents::damaged : contents;
  } catch (const Damage&) {
    return Contents::damaged;
  } catch (const std::bad_alloc&) {
    return Contents::damaged;
  } catch (const FileError&) {
    return Contents::other;
  }
}

bool holds_input(const FileRef& file, int least_n) {
  return passes([&] { return summarize_input(*open_file(file)).largest_n >= least_n; });
}

bool have_same_bytes(const FileRef& one, const FileRef& other) {
  return passes([&] { return have_same_bytes(*open_stored(one), *open_stored(other)); });
}

bool holds_archive(const FileRef& file) {
  return passes(
      [&] { return is_archive(packing_of(unpacked_if_packed(open_stored(file))->head())); });
}

bool is_prose(const FileRef& file) {
  return passes([&] {
    if (is_packed_name(file.name) && !has_packing(file)) return false;
    const std::unique_ptr<ByteSource> source = open_file(file);
    text::Window window;
    ProseTest test;
    for (window.open(*source); !window.ahead(1).empty(); window.advance(window.view().size())) {
      for (const char c : window.view()) test.take(c);
      if (test.has_values || has_binary_byte(window.view())) return false;
    }
    test.take('\n');
    return test.has_words && !test.has_values;
  });
}

bool is_binary(const FileRef& file) {
  return passes([&] {
    const std::unique_ptr<ByteSource> source = open_stored(file);
    if (packing_of(source->head()) != Packing::none) return true;
    text::Window window;
    window.open(*source);
    if (!has_binary_byte(window.view())) return false;
    for (; !window.ahead(1).empty(); window.advance(window.view().size())) {
      if (window.view().find_first_not_of('\0') != std::string_view::npos) return true;
    }
    return false;
  });
}

TextShape shape_of(const FileRef& file) {
  try {
    return shape_of(*open_file(file));
  } catch (const FileError&) {
    return {};
  }
}

}  // namespace gridbfs::batch
