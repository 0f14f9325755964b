#include "batch/discovery/natural_order.hpp"

#include <algorithm>
#include <utility>

#include <endian.h>

#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

/// Writes a key that plain byte order sorts naturally, and returns its end. A number becomes '0',
/// its length, and its digits without leading zeros. The name itself follows, to tell 1 from 01.
char* write_natural_key(std::string_view name, char* key) {
  for (std::size_t at = 0; at < name.size();) {
    if (!text::is_digit(name[at])) {
      *key++ = name[at] == '/' ? '\1' : name[at];
      ++at;
      continue;
    }
    while (at < name.size() && name[at] == '0') ++at;
    char* const header = key;
    for (key += 2; at < name.size() && text::is_digit(name[at]); ++at) *key++ = name[at];
    header[0] = '0';
    header[1] = static_cast<char>(key - header - 1);
  }
  *key++ = '\0';
  return std::ranges::copy(name, key).out;
}

/// Returns the length of the common prefix, which sorting can skip.
std::size_t shared_start(std::span<const std::string_view> names) {
  std::string_view shared = names.front();
  for (const std::string_view name : names) {
    if (!name.starts_with(shared))
      shared = {shared.begin(), std::ranges::mismatch(shared, name).in1};
  }
  return shared.find_last_not_of("0123456789") + 1;  // The prefix must not end inside a number
}

/// Moves the next eight bytes of a key into its head, where they are compared as one integer.
void take_head(SortKey& key) {
  key.head = 0;
  key.rest.remove_prefix(key.rest.copy(reinterpret_cast<char*>(&key.head), sizeof key.head));
  key.head = be64toh(key.head);
}

/// An MSD sort, eight bytes at a time: keys with equal heads are sorted again by their next bytes.
void sort_by_heads(std::span<SortKey> keys, Pool& pool) {
  pool.sort(keys);
  while (!keys.empty()) {
    const auto end =
        std::ranges::find_if(keys, [&](const SortKey& key) { return key.head != keys[0].head; });
    const std::span<SortKey> ties(keys.begin(), end);
    keys = keys.subspan(ties.size());
    if (ties.size() == 1 || std::ranges::all_of(ties, std::ranges::empty, &SortKey::rest)) continue;
    std::ranges::for_each(ties, take_head);
    sort_by_heads(ties, pool);
  }
}

}  // namespace

std::vector<std::size_t> natural_order(std::span<const std::string_view> names, Pool& pool) {
  if (names.size() < 2) return std::vector<std::size_t>(names.size());
  const std::size_t shared = shared_start(names);
  std::vector<std::size_t> order(names.size());  // At first, each key's offset in `text`.
  std::size_t bytes = 0;
  for (std::size_t k = 0; k < names.size(); ++k)
    order[k] = std::exchange(bytes, bytes + 3 * (names[k].size() - shared) + 8);

  const auto text = std::make_unique_for_overwrite<char[]>(bytes);
  std::vector<SortKey> keys(names.size());
  const auto make_key = [&](std::size_t k) {
    char* const key = text.get() + order[k];
    keys[k] = {0, {key, write_natural_key(names[k].substr(shared), key)}, k};
    take_head(keys[k]);
  };
  pool.for_each(names.size(), make_key, kNamesPerTask);
  sort_by_heads(keys, pool);
  std::ranges::transform(keys, order.begin(), &SortKey::index);
  return order;
}

}  // namespace gridbfs::batch
