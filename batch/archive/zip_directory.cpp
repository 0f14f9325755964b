#include "batch/archive/zip_directory.hpp"

#include <sys/stat.h>
#include <utf8.h>

#include "batch/archive/archive_error.hpp"
#include "batch/archive/zip_records.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kUnixSystem = 3;
constexpr std::size_t kEncryptedFlag = 1;
constexpr std::size_t kDosDirectory = 0x10;

/// Finds the last end record whose comment fits into `tail`. Returns the bytes from there on, or
/// "".
std::string_view from_end_record(std::string_view tail) {
  using zip::EndRecord;
  for (std::size_t size = EndRecord::kBytes; size <= tail.size(); ++size) {
    const std::string_view rest = tail.substr(tail.size() - size);
    if (rest.starts_with(EndRecord::kSignature) &&
        EndRecord::kBytes + EndRecord::kCommentLength.in(rest) <= size)
      return rest;
  }
  return {};
}

/// Returns the data of the extra field that has this id, or "".
std::string_view extra_field(std::string_view extra, std::size_t id) {
  using Extra = zip::ExtraField;
  while (extra.size() >= Extra::kBytes) {
    const std::string_view data = extra.substr(Extra::kBytes, Extra::kLength.in(extra));
    if (Extra::kId.in(extra) == id) return data;
    extra.remove_prefix(Extra::kBytes + data.size());
  }
  return {};
}

/// Replaces each number that is `kZip64Sentinel` by the next value of the zip64 extra field.
void read_zip64_values(std::string_view extra, std::initializer_list<std::size_t*> numbers) {
  constexpr Field kZip64Value{0, 8};
  std::string_view data = extra_field(extra, zip::ExtraField::kZip64);
  for (std::size_t* number : numbers) {
    if (*number != zip::kZip64Sentinel || data.size() < kZip64Value.width) continue;
    *number = kZip64Value.in(data);
    data.remove_prefix(kZip64Value.width);
  }
}

/// Returns the name in the Unicode Path field, or "". The field holds the CRC of the plain name,
/// and is ignored if that name has been changed since.
std::string_view unicode_name_in(std::string_view extra, std::string_view plain_name) {
  constexpr Field kVersion{0, 1}, kCrc{1, 4};
  const std::string_view data = extra_field(extra, zip::ExtraField::kUnicodePath);
  if (data.size() <= 5 || kVersion.in(data) != 1 || kCrc.in(data) != crc_of(plain_name)) return {};
  return data.substr(5);
}

FileFormat format_of_method(std::size_t method, std::string_view path) {
  switch (method) {
    case 0:
      return FileFormat::none;
    case 8:
      return FileFormat::deflate;
    case 9:
      throw ArchiveError::method(path, "Deflate64");
    case 12:
      return FileFormat::bzip2;
    case zip::kLzmaMethod:
      return FileFormat::zip_lzma;
    case 93:
      return FileFormat::zstd;
    case 95:
      return FileFormat::xz;
    case zip::kPpmdMethod:
      return FileFormat::zip_ppmd;
    default:
      throw ArchiveError::method(path, fmt::format("number {}", method));
  }
}

/// Converts the backslashes that some Windows programs write. In GBK or Shift JIS, that byte may
/// also be the second half of a character, and no flag says so. It counts as such if the name has
/// real slashes, or if a slash there would leave an empty or hidden path component.
std::string with_slashes(std::string_view raw) {
  std::string name(raw);
  if (!contains(raw, '\\')) return name;
  const bool may_have_pairs = !utf8::is_valid(raw.begin(), raw.end());
  bool may_end_pair = false;
  for (std::size_t k = 0; k < name.size(); ++k) {
    const std::string_view rest = raw.substr(k + 1);
    const bool ends_pair = may_end_pair && (contains(raw, '/') || rest.empty() ||
                                            rest.starts_with('\\') || rest.starts_with('.'));
    if (raw[k] == '\\' && !ends_pair) name[k] = '/';
    may_end_pair = may_have_pairs && !may_end_pair && static_cast<unsigned char>(raw[k]) > 0x80;
  }
  return name;
}

}  // namespace

ZipDirectory::ZipDirectory(std::string path, Extent bytes)
    : zip_(bytes), source_(std::move(path), bytes) {
  find_directory();
}

void ZipDirectory::find_directory() {
  using zip::EndRecord, zip::Zip64EndRecord, zip::Zip64Locator;
  const std::string& path = source_.path();
  const bool starts_as_zip = detect_format(source_.head()) == FileFormat::zip;
  // A comment of up to 64 KB may follow the end record.
  const std::size_t tail_size = std::min(zip_.size, EndRecord::kBytes + 0xFFFF);
  std::string_view record = from_end_record(directory_.at(zip_.size - tail_size, tail_size));
  if (record.empty())
    throw starts_as_zip ? ArchiveError::truncated(path) : ArchiveError::no_archive(path);
  end_ = zip_.size - record.size();
  declared_ = EndRecord::kCount.in(record);
  std::size_t disk = EndRecord::kDiskNumber.in(record);
  std::size_t start = EndRecord::kStart.in(record);
  std::size_t size = EndRecord::kSize.in(record);

  constexpr std::size_t kZip64Bytes = Zip64EndRecord::kBytes + Zip64Locator::kBytes;
  record = end_ < kZip64Bytes ? "" : directory_.at(end_ - kZip64Bytes, kZip64Bytes);
  if (record.starts_with(Zip64EndRecord::kSignature) &&
      record.substr(Zip64EndRecord::kBytes).starts_with(Zip64Locator::kSignature)) {
    end_ -= kZip64Bytes;
    declared_ = Zip64EndRecord::kCount.in(record);
    disk = Zip64EndRecord::kDiskNumber.in(record);
    start = Zip64EndRecord::kStart.in(record);
    size = Zip64EndRecord::kSize.in(record);
  }
  if (disk != 0) throw ArchiveError::split_part(path);
  // A zip may follow a script that its offsets do not account for. But if the file starts with a
  // zip signature, shifted offsets mean a nested zip inside a truncated one.
  require(size <= end_ && start <= end_ - size && (start == end_ - size || !starts_as_zip),
          "its directory is not where it should be");
  next_ = end_ - size;
  origin_ = next_ - start;
}

std::optional<ZipDirectory::Record> ZipDirectory::next() {
  if (next_ >= end_) {
    // Old programs let the count wrap around.
    require(next_ == end_ && records_ % 0x10000 == declared_ % 0x10000, "members are missing");
    return std::nullopt;
  }
  using Header = zip::CentralHeader;
  std::string_view header = record_at(directory_, next_, Header::kBytes);
  require(header.starts_with(Header::kSignature), "its directory has a record of an unknown kind");
  const std::size_t name_length = Header::kNameLength.in(header);
  header =
      record_at(directory_, next_, Header::kBytes + name_length + Header::kExtraLength.in(header));
  next_ += header.size() + Header::kCommentLength.in(header);
  ++records_;
  if ((Header::kFlags.in(header)&kEncryptedFlag) != 0) throw ArchiveError::password(source_.path());

  const std::string_view name = header.substr(Header::kBytes, name_length);
  const std::string_view extra = header.substr(Header::kBytes + name_length);
  const std::string_view unicode_name = unicode_name_in(extra, name);
  std::size_t size = Header::kSize.in(header);
  std::size_t compressed_size = Header::kCompressedSize.in(header);
  std::size_t offset = Header::kLocalHeader.in(header);
  read_zip64_values(extra, {&size, &compressed_size, &offset});
  Record record{with_slashes(unicode_name.empty() ? name : unicode_name)};
  Member& member = record.member;
  member.checksum = {size, static_cast<std::uint32_t>(Header::kCrc.in(header))};
  member.bytes =
      bytes_after_header(origin_ + offset, name, unicode_name, size == 0 ? 0 : compressed_size);
  // An empty member needs no method.
  if (size > 0) member.format = format_of_method(Header::kMethod.in(header), source_.path());
  const std::size_t mode =
      Header::kSystem.in(header) == kUnixSystem ? Header::kUnixMode.in(header) : 0;
  if (S_ISLNK(mode)) member.kind = MemberKind::symbolic_link;
  // No checksum covers the attributes, so they never hide a member that has contents.
  const bool is_marked_directory =
      size == 0 && (S_ISDIR(mode) || (Header::kDosAttributes.in(header)&kDosDirectory) != 0);
  if (record.name.ends_with('/') || is_marked_directory) member.kind = MemberKind::directory;
  return record;
}

Extent ZipDirectory::bytes_after_header(std::size_t offset, std::string_view name,
                                        std::string_view unicode_name, std::size_t size) {
  using Header = zip::LocalHeader;
  constexpr std::string_view kDiffers = "a member's header differs from the directory";
  std::string_view header = record_at(headers_, offset, Header::kBytes + name.size());
  require(header.starts_with(Header::kSignature) && Header::kNameLength.in(header) == name.size() &&
              header.ends_with(name),
          kDiffers);
  header = record_at(headers_, offset, header.size() + Header::kExtraLength.in(header));
  const std::string_view local_name =
      unicode_name_in(header.substr(Header::kBytes + name.size()), name);
  require(local_name.empty() || unicode_name.empty() || local_name == unicode_name, kDiffers);
  return zip_.part(offset + header.size(), size);
}

std::string_view ZipDirectory::record_at(Cursor& cursor, std::size_t offset,
                                         std::size_t count) const {
  const std::string_view record = cursor.at(offset, count);
  require(record.size() == count, "a record lies past its end");
  return record;
}

void ZipDirectory::require(bool condition, std::string_view reason) const {
  if (!condition) throw ArchiveError::malformed(source_.path(), reason);
}

}  // namespace gridbfs::batch
