#include "kernels/text/window.hpp"

#include <algorithm>
#include <cstring>
#include <string>
#include <utility>

#include <utf8.h>

namespace gridbfs::text {
namespace {

constexpr std::size_t kMaxBomBytes = 3;

}  // namespace

void Window::open_at(Source& source, std::size_t offset) {
  source_ = &source;
  bom_ = {};
  end_offset_ = offset;
  // Two bytes of UTF-16 may become three, and a refill keeps up to a whole view in front of them.
  next_ = end_ = text_.reserve<char>(4 * kCapacity + kPadding);
  refill(kMaxBomBytes);
}

void Window::open(Source& source) {
  open_at(source, 0);
  if (next_ == end_ || static_cast<unsigned char>(*next_) < 0xEF) return;
  for (const std::string_view bom : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (view().starts_with(bom)) bom_ = bom;
  }
  advance(bom_.size());
  if (!is_utf16()) return;
  if (view().size() % 2 != 0 && !ended_) end_ += source.read(end_, 1);  // Complete the code unit.
  decode_utf16(next_);
  end_offset_ = bom_.size() + view().size();
}

void Window::refill(std::size_t count) {
  const std::size_t kept = view().size();
  if (kept > 0) std::memmove(text_.data<char>(), next_, kept);
  next_ = text_.data<char>();
  const std::size_t wanted =
      is_utf16() ? 2 * kCapacity
                 : std::clamp(source_->read_ahead_limit(), count - kept, kCapacity - kept);
  end_ = next_ + kept + source_->read(next_ + kept, wanted);
  ended_ = view().size() < kept + wanted;
  if (is_utf16()) decode_utf16(next_ + kept);
  end_offset_ += view().size() - kept;
}

// Only digits and separators carry meaning, so surrogates need no pairing: each becomes U+FFFD.
void Window::decode_utf16(char* from) {
  const std::string units(from, std::exchange(end_, from));
  const auto byte = [&](std::size_t at) {
    return static_cast<unsigned char>(units[bom_[0] == '\xFF' ? at ^ 1 : at]);
  };
  for (std::size_t at = 0; at + 1 < units.size(); at += 2) {
    const unsigned code = 256U * byte(at) + byte(at + 1);
    end_ = utf8::unchecked::append(code >= 0xD800 && code < 0xE000 ? 0xFFFD : code, end_);
  }
  if (units.size() % 2 != 0) *end_++ = 0;  // half a character: readers reject the NUL
}

}  // namespace gridbfs::text
