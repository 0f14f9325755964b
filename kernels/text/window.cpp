#include "kernels/text/window.hpp"

#include <cstring>

namespace gridbfs::text {

void Window::open(Source& source) {
  source_ = &source;
  encoding_ = Encoding::utf8;
  next_ = end_ = text_.reserve<char>(kCapacity + kPadding);
  const std::size_t got = source.read(end_, kCapacity);
  end_ += got;
  ended_ = got < kCapacity;
  had_mark_ = false;
  if (got > 0 && static_cast<unsigned char>(*next_) >= 0xEF) read_byte_order_mark();
}

void Window::read_byte_order_mark() {
  const std::string_view start = view();
  had_mark_ = start.starts_with("\xEF\xBB\xBF") || start.starts_with("\xFF\xFE") ||
              start.starts_with("\xFE\xFF");
  if (start.starts_with("\xEF\xBB\xBF")) advance(3);
  const bool little = start.starts_with("\xFF\xFE");
  if (!little && !start.starts_with("\xFE\xFF")) return;

  // Two bytes of UTF-16 may become three, and a refill keeps up to a whole view in front of them.
  encoding_ = little ? Encoding::utf16_little : Encoding::utf16_big;
  char* const units = utf16_.reserve<char>(2 * kCapacity);
  const std::size_t size = start.copy(units, kCapacity, 2);
  next_ = end_ = text_.reserve<char>(4 * kCapacity + kPadding);
  append_utf16({units, size});
}

void Window::refill() {
  const std::size_t kept = view().size();
  char* const begin = text_.data<char>();
  if (kept > 0) std::memmove(begin, next_, kept);
  next_ = begin;
  end_ = begin + kept;
  if (encoding_ == Encoding::utf8) {
    const std::size_t size = source_->read(end_, kCapacity - kept);
    end_ += size;
    ended_ = kept + size < kCapacity;
  } else {
    const std::size_t size = source_->read(utf16_.data<char>(), 2 * kCapacity);
    append_utf16({utf16_.data<char>(), size});
    ended_ = size < 2 * kCapacity;
  }
}

// Only digits and separators carry meaning, so surrogates need no pairing: each becomes U+FFFD.
void Window::append_utf16(std::string_view units) {
  const std::size_t high = encoding_ == Encoding::utf16_little ? 1 : 0;
  const auto put = [this](unsigned byte) { *end_++ = static_cast<char>(byte); };
  for (std::size_t at = 0; at + 1 < units.size(); at += 2) {
    unsigned code = static_cast<unsigned char>(units[at + high]) * 256U +
                    static_cast<unsigned char>(units[at + 1 - high]);
    if (code >= 0xD800 && code < 0xE000) code = 0xFFFD;
    if (code < 0x80) {
      put(code);
    } else if (code < 0x800) {
      put(0xC0 | (code >> 6));
      put(0x80 | (code & 0x3F));
    } else {
      put(0xE0 | (code >> 12));
      put(0x80 | ((code >> 6) & 0x3F));
      put(0x80 | (code & 0x3F));
    }
  }
  if (units.size() % 2 != 0) put(0);  // half a character: readers refuse the NUL
}

}  // namespace gridbfs::text
