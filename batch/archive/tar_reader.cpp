#include "batch/archive/tar_reader.hpp"

#include <charconv>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {
namespace {

/// A tar is made of blocks, and two that hold only zeros mark its end. Most programs write whole
/// records of 20 blocks, and so fill up the last one.
constexpr std::size_t kBlock = 512;
constexpr std::size_t kRecord = 20 * kBlock;
static_assert(kRecord + kBlock <= Cursor::kLookBack);

/// What follows a packed tar has to be unpacked too, for the checksum. But no header declares it.
constexpr std::size_t kMostPassed = std::size_t{64} << 20;

bool is_zeros(std::string_view block) { return block.find_first_not_of('\0') == block.npos; }

}  // namespace

bool is_tar_header(std::string_view bytes) {
  constexpr std::size_t kSumPlace = 148, kSumWidth = 8;
  if (packing_of(bytes) == Packing::tar) return true;
  if (bytes.size() < kBlock) return false;
  // The checksum is written in octal, and counts its own place as spaces.
  std::string_view digits = bytes.substr(kSumPlace, kSumWidth);
  std::size_t sum = kSumWidth * ' ';
  for (const unsigned char byte : bytes.substr(0, kBlock)) sum += byte;
  for (const unsigned char byte : digits) sum -= byte;
  while (digits.starts_with(' ')) digits.remove_prefix(1);
  std::size_t written = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), written, 8);
  return written == sum;
}

TarReader::TarReader(ByteSource& source)
    : bytes_(source), reader_(std::make_unique<ArchiveReader>(bytes_, Packing::tar)) {}

std::optional<ArchiveReader::Header> TarReader::next() {
  for (;;) {
    reader_->skip();
    const std::size_t end_of_members = reader_->position();
    if (const std::optional<ArchiveReader::Header> header = reader_->next()) return header;
    const std::optional<std::size_t> start = find_next_tar(end_of_members);
    if (!start) return std::nullopt;
    start_ = *start;
    reader_ = std::make_unique<ArchiveReader>(bytes_, Packing::tar, start_);
  }
}

std::optional<std::size_t> TarReader::find_next_tar(std::size_t end_of_members) {
  const std::size_t end = reader_->position();
  // libarchive also takes one block of zeros for the end, or none if nothing follows.
  const bool is_marked = end >= end_of_members + 2 * kBlock;
  const std::size_t end_of_record = start_ + (end - start_ + kRecord - 1) / kRecord * kRecord;
  bool has_passed_data = false;
  for (std::size_t place = end;; place += kBlock) {
    const bool is_padding = place < end_of_record && is_stale(place);
    const std::string_view block = bytes_.at(place, kBlock);
    const bool starts_tar = !is_padding && is_tar_header(block);
    if (place == end && !is_marked && block.size() < kBlock) throw Damage::cut(bytes_.path());
    if (place == end && !is_marked && !is_padding && !starts_tar)
      throw Damage::unknown(bytes_.path());
    // Data that ends where no record does may be a member that has lost its header.
    if (starts_tar && has_passed_data && place != end_of_record)
      throw Damage::malformed(bytes_.path(), "other bytes lie between its members");
    if (starts_tar) return place;
    if (block.size() < kBlock) return std::nullopt;
    has_passed_data = has_passed_data || !is_zeros(block);
    if (place >= end_of_record) passed_ += kBlock;
    if (passed_ > kMostPassed && !bytes_.extent())
      throw Damage::unread(bytes_.path(), "more than 64 MB follow its end");
  }
}

/// Ant and AIX do not clear the last record, so it ends in blocks of the one before, headers too.
bool TarReader::is_stale(std::size_t place) {
  if (place < start_ + kRecord) return false;
  const std::string block(bytes_.at(place, kBlock));
  return block == bytes_.at(place - kRecord, kBlock);
}

}  // namespace gridbfs::batch
