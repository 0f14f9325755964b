// Sources that decompress another source as they are read.
#pragma once

#include "batch/archive/format.hpp"
#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// The size and CRC that a zip's central directory declares for a member's uncompressed bytes.
struct Checksum {
  std::size_t size;
  std::uint32_t crc;
};

/// What may follow the compressed bytes. Nonzero bytes may be a further stream whose start is
/// corrupt. That is harmless if the contents mark their own end, as an archive does.
enum class Tail : std::uint8_t { zeros, anything };

/// Returns the contents of a zip member. The last read throws if they fail the checksum.
std::unique_ptr<ByteSource> decompress_zip_member(std::unique_ptr<ByteSource> compressed,
                                                  FileFormat format, Checksum checksum);

/// Returns the decompressed contents if the source starts with the signature of a compressed file,
/// and otherwise the source itself. A compressed pipe is spooled first, so that no work is done on
/// bytes that then fail their checksum.
std::unique_ptr<ByteSource> decompress_if_compressed(std::unique_ptr<ByteSource> source,
                                                     Tail tail = Tail::zeros);

}  // namespace gridbfs::batch
