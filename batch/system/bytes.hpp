// Serialization of trivially copyable values, for data that this process reads back itself.
#pragma once

#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gridbfs::batch {

template <class T>
void append_values(std::string& bytes, std::span<const T> values) {
  static_assert(std::is_trivially_copyable_v<T>);
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

template <class T>
void append_value(std::string& bytes, const T& value) {
  append_values(bytes, std::span(&value, 1));
}

/// The `take_` functions remove what they return from the front of `bytes`.
inline std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

template <class T>
T take_value(std::string_view& bytes) {
  T value;
  std::memcpy(&value, take_bytes(bytes, sizeof value).data(), sizeof value);
  return value;
}

template <class T>
void take_values(std::string_view& bytes, std::size_t count, std::vector<T>& values) {
  values.resize(count);
  const std::string_view taken = take_bytes(bytes, count * sizeof(T));
  if (count > 0) std::memcpy(values.data(), taken.data(), taken.size());
}

}  // namespace gridbfs::batch
