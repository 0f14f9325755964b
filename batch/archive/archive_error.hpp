#pragma once

#include "batch/archive/format.hpp"
#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// Says why a file that can be read cannot be unpacked. Nobody knows what such a file holds, so it
/// is never passed over as if it held no test. A reason tells only what is known: a sound file that
/// is called damaged sends its owner looking for a fault that is not there.
class Damage : public FileError {
 public:
  Damage(std::string_view path, std::string_view reason) : FileError(path, "unpack", reason) {}

  /// A file that is one part of several cannot be whole, and that is then the reason.
  static Damage malformed(std::string_view path, std::string_view reason) {
    return is_part_name(path) ? part(path) : Damage(path, reason);
  }
  static Damage cut(std::string_view path) { return malformed(path, "it is cut off"); }
  static Damage unknown(std::string_view path) {
    return malformed(path, "the cause is not known; try to unpack it with another program");
  }
  static Damage no_archive(std::string_view path) { return {path, "it is no zip, 7z or tar"}; }
  static Damage checksum(std::string_view path) { return {path, "its checksum is wrong"}; }
  static Damage memory(std::string_view path) { return {path, "there is not enough memory"}; }

  /// These files are sound, or may be.
  static Damage unread(std::string_view path, std::string_view reason) {
    return {path, fmt::format("{}; unpack it first", reason)};
  }
  static Damage method(std::string_view path, std::string_view name) {
    return unread(path, fmt::format("its method is {}, which is not read", name));
  }
  static Damage format(std::string_view path, Packing packing) {
    return unread(path, fmt::format("{} is not read", name_of_unread(packing)));
  }
  static Damage password(std::string_view path) {
    return unread(path, "it is encrypted with a password");
  }
  static Damage part(std::string_view path) {
    return unread(path, "it is one part of a split archive");
  }
};

}  // namespace gridbfs::batch
