// Sources that unpack another as they are read.
#pragma once

#include "batch/archive/format.hpp"
#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// What a zip's directory says of a member's unpacked bytes.
struct Checksum {
  std::size_t size;
  std::uint32_t crc;
};

/// Says what may follow the packed bytes. More than zeros may be a later stream whose start is
/// damaged. That is no danger if the contents mark their own end, as an archive does.
enum class Tail : std::uint8_t { zeros, anything };

/// Returns what a zip's member holds. The last read throws if it fails the checksum.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> packed, Packing packing,
                                     Checksum checksum);

/// Returns what the source holds if its first bytes tell of one packed file, and otherwise the
/// source itself. A packed pipe is stored first, so that nothing is done with bytes that then fail
/// their checksum.
std::unique_ptr<ByteSource> unpacked_if_packed(std::unique_ptr<ByteSource> source,
                                               Tail tail = Tail::zeros);

}  // namespace gridbfs::batch
