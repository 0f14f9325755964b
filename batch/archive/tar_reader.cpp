#include "batch/archive/tar_reader.hpp"

#include <charconv>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {
namespace {

/// A tar consists of blocks, and two zero blocks mark its end. Most programs write whole records of
/// 20 blocks, and pad the last record.
constexpr std::size_t kBlock = 512;
constexpr std::size_t kRecord = 20 * kBlock;
static_assert(kRecord + kBlock <= Cursor::kLookBack);

/// The bytes after a compressed tar's end must be decompressed too, to reach the checksum. No
/// header declares their size, so they have a limit of their own.
constexpr std::size_t kMaxTrailingBytes = std::size_t{64} << 20;

bool is_zeros(std::string_view block) { return block.find_first_not_of('\0') == block.npos; }

}  // namespace

bool is_tar_header(std::string_view bytes) {
  constexpr std::size_t kSumOffset = 148, kSumWidth = 8;
  if (detect_format(bytes) == FileFormat::tar) return true;
  if (bytes.size() < kBlock) return false;
  // The checksum is written in octal, and counts its own field as spaces.
  std::string_view digits = bytes.substr(kSumOffset, kSumWidth);
  std::size_t sum = kSumWidth * ' ';
  for (const unsigned char byte : bytes.substr(0, kBlock)) sum += byte;
  for (const unsigned char byte : digits) sum -= byte;
  while (digits.starts_with(' ')) digits.remove_prefix(1);
  std::size_t written = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), written, 8);
  return written == sum;
}

TarReader::TarReader(ByteSource& source)
    : bytes_(source), reader_(std::make_unique<ArchiveReader>(bytes_, FileFormat::tar)) {}

std::optional<ArchiveReader::Header> TarReader::next() {
  for (;;) {
    reader_->skip();
    const std::size_t end_of_members = reader_->position();
    if (const std::optional<ArchiveReader::Header> header = reader_->next()) return header;
    const std::optional<std::size_t> start = find_next_tar(end_of_members);
    if (!start) return std::nullopt;
    start_ = *start;
    reader_ = std::make_unique<ArchiveReader>(bytes_, FileFormat::tar, start_);
  }
}

std::optional<std::size_t> TarReader::find_next_tar(std::size_t end_of_members) {
  const std::size_t end = reader_->position();
  // libarchive also takes one block of zeros for the end, or none if nothing follows.
  const bool has_end_marker = end >= end_of_members + 2 * kBlock;
  const std::size_t end_of_record = start_ + (end - start_ + kRecord - 1) / kRecord * kRecord;
  bool has_skipped_data = false;
  for (std::size_t offset = end;; offset += kBlock) {
    const bool is_padding = offset < end_of_record && is_stale(offset);
    const std::string_view block = bytes_.at(offset, kBlock);
    const bool starts_tar = !is_padding && is_tar_header(block);
    if (offset == end && !has_end_marker && block.size() < kBlock)
      throw ArchiveError::truncated(bytes_.path());
    if (offset == end && !has_end_marker && !is_padding && !starts_tar)
      throw ArchiveError::unknown(bytes_.path());
    // Data that does not end at a record boundary may be a member that has lost its header.
    if (starts_tar && has_skipped_data && offset != end_of_record)
      throw ArchiveError::malformed(bytes_.path(), "other bytes lie between its members");
    if (starts_tar) return offset;
    if (block.size() < kBlock) return std::nullopt;
    has_skipped_data = has_skipped_data || !is_zeros(block);
    if (offset >= end_of_record) skipped_bytes_ += kBlock;
    if (skipped_bytes_ > kMaxTrailingBytes && !bytes_.extent())
      throw ArchiveError::unsupported(bytes_.path(), "more than 64 MB follow its end");
  }
}

/// Ant and AIX do not clear their buffer, so the last record is padded with stale blocks of the
/// previous record, which may include headers.
bool TarReader::is_stale(std::size_t offset) {
  if (offset < start_ + kRecord) return false;
  const std::string block(bytes_.at(offset, kBlock));
  return block == bytes_.at(offset - kRecord, kBlock);
}

}  // namespace gridbfs::batch
