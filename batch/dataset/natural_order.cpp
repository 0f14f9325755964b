// Sorting happens before any worker can start, so it is made cheap: each name is rewritten once as
// a key that plain byte order sorts, and the keys are sorted eight bytes at a time, as integers.
#include "batch/dataset/natural_order.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include <endian.h>

#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

using text::is_digit;

/// A number becomes '0', its length, and its digits without leading zeros. Returns the key's end.
char* write_key(std::string_view name, char* key) {
  for (std::size_t at = 0; at < name.size();) {
    if (!is_digit(name[at])) {
      *key++ = name[at] == '/' ? '\1' : name[at];
      ++at;
      continue;
    }
    while (at < name.size() && name[at] == '0') ++at;
    char* const header = key;
    for (key += 2; at < name.size() && is_digit(name[at]); ++at) *key++ = name[at];
    header[0] = '0';
    header[1] = static_cast<char>(key - header - 1);  // never 0, which marks a key's end
  }
  return key;
}

struct Item {
  std::uint64_t bytes;
  std::uint32_t index;
};

class Sorter {
 public:
  explicit Sorter(std::span<const std::string_view> names) : names_(names) {
    // What all the names start with decides nothing, unless it ends inside a number.
    std::string_view shared = names.front();
    for (const std::string_view name : names) {
      if (name.starts_with(shared)) continue;
      shared = {shared.begin(), std::ranges::mismatch(shared, name).in1};
    }
    while (!shared.empty() && is_digit(shared.back())) shared.remove_suffix(1);
    std::string key;
    ends_.reserve(names.size());
    for (const std::string_view name : names) {
      if (key.size() < 3 * name.size()) key.resize(3 * name.size());
      keys_.append(key.data(), write_key(name.substr(shared.size()), key.data()));
      keys_.append(8, '\0');
      ends_.push_back(keys_.size() - 8);
    }
  }

  /// Sorts items whose keys agree in their first `depth` bytes.
  void sort(std::span<Item> items, std::size_t depth) {
    for (Item& item : items) item.bytes = key_bytes(item.index, depth);
    if (!std::ranges::is_sorted(items, {}, &Item::bytes))
      std::ranges::sort(items, {}, &Item::bytes);
    for (auto first = items.begin(), end = first; first != items.end(); first = end) {
      while (end != items.end() && end->bytes == first->bytes) ++end;
      if (end - first == 1) continue;
      if (first->bytes != 0) {
        sort({first, end}, depth + 8);
      } else {  // equal keys, such as those of 1 and 01
        std::ranges::sort(first, end, {}, [&](const Item& item) { return names_[item.index]; });
      }
    }
  }

 private:
  [[nodiscard]] std::uint64_t key_bytes(std::uint32_t index, std::size_t depth) const {
    const std::size_t begin = index == 0 ? 0 : ends_[index - 1] + 8;
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &keys_[std::min(begin + depth, ends_[index])], sizeof bytes);
    return be64toh(bytes);
  }

  std::span<const std::string_view> names_;
  std::string keys_;  ///< each with eight 0 bytes after it
  std::vector<std::size_t> ends_;
};

}  // namespace

std::vector<std::uint32_t> natural_order(std::span<const std::string_view> names) {
  if (names.empty()) return {};
  std::vector<Item> items(names.size());
  for (std::uint32_t k = 0; k < items.size(); ++k) items[k].index = k;
  Sorter(names).sort(items, 0);
  std::vector<std::uint32_t> order(items.size());
  std::ranges::transform(items, order.begin(), &Item::index);
  return order;
}

}  // namespace gridbfs::batch
