// Little-endian integers and checksums in the records of zip, gzip and 7z.
#pragma once

#include <cassert>
#include <cstdint>
#include <string>
#include <string_view>

#include <isa-l/crc.h>

namespace gridbfs::batch {

/// An integer at a fixed offset in a record.
struct Field {
  [[nodiscard]] std::size_t in(std::string_view record) const {
    assert(offset + width <= record.size());
    std::size_t value = 0;
    for (std::size_t k = 0; k < width; ++k)
      value |= std::size_t{static_cast<unsigned char>(record[offset + k])} << 8 * k;
    return value;
  }
  void set(std::string& record, std::size_t value) const {
    for (std::size_t k = 0; k < width; ++k) record[offset + k] = static_cast<char>(value >> 8 * k);
  }

  std::size_t offset;
  std::size_t width;
};

/// Returns the CRC-32 that zip, gzip and 7z use. `before` is the CRC of the preceding bytes.
inline std::uint32_t crc_of(std::string_view bytes, std::uint32_t before = 0) {
  return ::crc32_gzip_refl(before, reinterpret_cast<const unsigned char*>(bytes.data()),
                           bytes.size());
}

}  // namespace gridbfs::batch
