#include "batch/archive/seven_zip_header.hpp"

#include <array>
#include <bit>

#include <utf8.h>

#include "batch/archive/archive_error.hpp"
#include "batch/archive/archive_reader.hpp"
#include "batch/archive/field.hpp"

namespace gridbfs::batch {
namespace {

/// The record at the start of the file, which points to the header at the end.
struct StartHeader {
  static constexpr std::size_t kBytes = 32;
  static constexpr Field kStartHeaderCrc{8, 4}, kOffset{12, 8}, kSize{20, 8}, kCrc{28, 4};
};

/// The property ids that introduce the parts of the header.
enum Property : std::uint8_t {
  kEnd = 0x00,
  kHeader = 0x01,
  kMainStreams = 0x04,
  kFiles = 0x05,
  kPackInfo = 0x06,
  kUnpackInfo = 0x07,
  kSubStreams = 0x08,
  kSizes = 0x09,
  kCrcs = 0x0A,
  kFolders = 0x0B,
  kUnpackSizes = 0x0C,
  kStreamCounts = 0x0D,
  kNames = 0x11,
  kEncodedHeader = 0x17,
};

constexpr std::string_view kAes = "\x06\xF1\x07\x01";

/// Large enough for the most members that an archive may have.
constexpr std::size_t kMaxHeaderBytes = std::size_t{1} << 30;

/// A recursive-descent parser of the header, which keeps the methods, the folders and the names.
class HeaderParser {
 public:
  HeaderParser(std::string_view bytes, std::string_view path, SevenZipHeader& found)
      : rest_(bytes), path_(path), found_(found) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Returns where the last `take_streams` found the end of the folders.
  [[nodiscard]] const char* after_folders() const { return after_folders_; }

  bool accept(Property property) {
    const bool is_next = rest_.starts_with(static_cast<char>(property));
    if (is_next) take(1);
    return is_next;
  }
  void expect(Property property) { require(accept(property)); }

  /// Reads a variable-length integer. The leading one bits of its first byte count the bytes that
  /// follow.
  std::size_t number() {
    const unsigned char first = take(1)[0];
    const std::size_t more = std::countl_one(first);
    const std::size_t low = Field{0, more}.in(take(more));
    return more == 8 ? low : low | (first & (std::size_t{0x7F} >> more)) << 8 * more;
  }

  void take_streams() {
    if (accept(kPackInfo)) {
      number();
      const std::size_t packed_streams = count();
      if (accept(kSizes)) skip_numbers(packed_streams);
      if (accept(kCrcs)) take_crcs(packed_streams);
      expect(kEnd);
    }
    if (accept(kUnpackInfo)) take_folders();
    after_folders_ = rest_.data();
    if (accept(kSubStreams)) skip_members();
    expect(kEnd);
    if (found_.methods.contains(std::string(kAes))) throw ArchiveError::password(path_);
  }

  void take_files() {
    number();
    while (!accept(kEnd)) {
      const bool has_names = number() == kNames;
      const std::string_view data = take(number());
      if (has_names) take_names(data);
    }
  }

 private:
  void require(bool condition) const {
    if (!condition) throw ArchiveError::unknown(path_);
  }

  std::string_view take(std::size_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  /// Reads an item count. Each item takes space in the header, so the remaining bytes bound the
  /// count.
  std::size_t count() {
    const std::size_t items = number();
    require(items <= rest_.size());
    return items;
  }

  void skip_numbers(std::size_t numbers) {
    for (std::size_t k = 0; k < numbers; ++k) number();
  }

  /// Returns the checksum of each stream that has one.
  std::vector<std::optional<std::uint32_t>> take_crcs(std::size_t streams) {
    require(streams / 8 <= rest_.size());
    const bool all_have_one = number() != 0;
    const std::string_view bits = take(all_have_one ? 0 : (streams + 7) / 8);
    std::vector<std::optional<std::uint32_t>> crcs(streams);
    for (std::size_t k = 0; k < streams; ++k) {
      if (all_have_one || (bits[k / 8] & 0x80 >> k % 8) != 0) crcs[k] = Field{0, 4}.in(take(4));
    }
    return crcs;
  }

  /// The output streams of a folder's coders. All but the last of the chain feed another coder.
  struct Outputs {
    std::size_t count;
    std::size_t last;
  };

  void take_folders() {
    expect(kFolders);
    std::vector<Outputs> outputs(count());
    require(number() == 0);  // The folders are inline, not in an external stream.
    std::ranges::generate(outputs, [&] { return take_coders(); });
    expect(kUnpackSizes);
    for (const Outputs& streams : outputs) {
      skip_numbers(streams.last);
      found_.folders.push_back({number()});
      skip_numbers(streams.count - streams.last - 1);
    }
    if (accept(kCrcs)) {
      const std::vector<std::optional<std::uint32_t>> crcs = take_crcs(outputs.size());
      for (std::size_t k = 0; k < crcs.size(); ++k) found_.folders[k].crc = crcs[k];
    }
    expect(kEnd);
  }

  Outputs take_coders() {
    std::size_t inputs = 0;
    std::size_t outputs = 0;
    for (std::size_t left = count(); left > 0; --left) {
      const unsigned char flags = take(1)[0];
      found_.methods.emplace(take(flags & 0x0F));
      const bool has_counts = (flags & 0x10) != 0;
      inputs += has_counts ? count() : 1;
      outputs += has_counts ? count() : 1;
      const bool has_settings = (flags & 0x20) != 0;
      if (has_settings) take(number());
    }
    // Every output but one is bound to an input. The other inputs are listed if there are several.
    require(outputs > 0 && inputs >= outputs);
    std::set<std::size_t> bound;
    for (std::size_t k = 1; k < outputs; ++k) {
      number();  // the input
      bound.insert(number());
    }
    if (inputs > outputs) skip_numbers(inputs - outputs + 1);
    std::size_t last = 0;
    while (bound.contains(last)) ++last;
    return {outputs, last};
  }

  void skip_members() {
    const bool has_counts = accept(kStreamCounts);
    std::size_t sizes = 0;
    std::size_t crcs = 0;
    for (const SevenZipFolder& folder : found_.folders) {
      const std::size_t members = has_counts ? count() : 1;
      if (members > 0) sizes += members - 1;
      if (members != 1 || !folder.crc) crcs += members;
    }
    if (accept(kSizes)) skip_numbers(sizes);
    if (accept(kCrcs)) take_crcs(crcs);
    expect(kEnd);
  }

  /// The data is a zero byte, followed by null-terminated UTF-16 names.
  void take_names(std::string_view data) {
    require(data.starts_with('\0'));
    std::u16string name;
    for (std::size_t offset = 1; offset + 1 < data.size(); offset += 2) {
      const auto unit = static_cast<char16_t>(Field{offset, 2}.in(data));
      if (unit != 0) {
        name += unit;
        continue;
      }
      try {
        utf8::utf16to8(name.begin(), name.end(), std::back_inserter(found_.names.emplace_back()));
      } catch (const utf8::exception&) {
        throw ArchiveError::unsupported(path_, "a member's name is not valid Unicode");
      }
      name.clear();
    }
  }

  std::string_view rest_;
  std::string_view path_;
  SevenZipHeader& found_;
  const char* after_folders_ = nullptr;
};

/// The header is usually compressed like a member, and the stored header only says how. So this
/// builds a 7z that has just that member, and lets libarchive extract it.
std::string decode_header(Cursor& bytes, std::string_view stored, std::size_t stored_offset) {
  SevenZipHeader outer;
  HeaderParser parser(stored.substr(1), bytes.path(), outer);
  HeaderParser whole = parser;
  whole.take_streams();
  parser.expect(kPackInfo);
  const std::size_t offset = std::min(parser.number(), stored_offset);
  const std::string_view streams(parser.rest().data(), whole.after_folders());
  // libarchive needs a SubStreamsInfo record, which only some writers put here.
  const std::string_view stored_substreams(whole.after_folders(), whole.rest().data() - 1);
  const std::string substreams =
      stored_substreams.empty() ? std::string{kSubStreams, kEnd} : std::string(stored_substreams);
  const std::string header = std::string{kHeader, kMainStreams, kPackInfo, 0} +
                             std::string(streams) + substreams +
                             std::string{kEnd, kFiles, 1, kEnd, kEnd};
  if (stored_offset - offset > kMaxHeaderBytes) throw ArchiveError::unknown(bytes.path());

  std::string archive(bytes.at(0, StartHeader::kBytes));
  StartHeader::kOffset.set(archive, stored_offset - offset);
  StartHeader::kSize.set(archive, header.size());
  StartHeader::kCrc.set(archive, crc_of(header));
  StartHeader::kStartHeaderCrc.set(archive, crc_of(archive.substr(StartHeader::kOffset.offset)));
  archive += bytes.at(StartHeader::kBytes + offset, stored_offset - offset);
  archive += header;

  ExtentSource source(bytes.path(), {.memory = archive.data(), .size = archive.size()});
  Cursor cursor(source);
  ArchiveReader reader(cursor, FileFormat::seven_zip);
  const std::optional<ArchiveReader::Header> member = reader.next();
  if (!member || member->size > kMaxHeaderBytes) throw ArchiveError::unknown(bytes.path());
  std::string text(member->size, '\0');
  text.resize(reader.read(text.data(), text.size()));
  FolderChecksums(outer.folders, bytes.path()).add(text);
  return text;
}

}  // namespace

void FolderChecksums::add(std::string_view bytes) {
  while (!bytes.empty() && !folders_.empty()) {
    const SevenZipFolder& folder = folders_.front();
    const std::string_view in_folder = bytes.substr(0, folder.size - size_);
    bytes.remove_prefix(in_folder.size());
    size_ += in_folder.size();
    if (folder.crc) crc_ = crc_of(in_folder, crc_);
    if (size_ < folder.size) return;
    if (folder.crc && crc_ != folder.crc) throw ArchiveError::checksum(path_);
    folders_ = folders_.subspan(1);
    size_ = 0;
    crc_ = 0;
  }
}

void SevenZipHeader::throw_if_unsupported_method(std::string_view path) const {
  constexpr auto kOftenUnsupported = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\x0A", "the Arm64 filter"},
      {"\x0B", "the RISC-V filter"},
      {"\x02\x03\x02", "the Swap2 filter"},
      {"\x02\x03\x04", "the Swap4 filter"},
      {"\x04\x01\x09", "Deflate64"},
      {"\x04\xF7\x11\x01", "zstd"},
      {"\x04\xF7\x11\x02", "Brotli"},
      {"\x04\xF7\x11\x04", "LZ4"},
  });
  for (const auto& [id, name] : kOftenUnsupported) {
    if (methods.contains(std::string(id))) throw ArchiveError::method(path, name);
  }
}

SevenZipHeader read_seven_zip_header(Cursor& bytes) {
  const std::string& path = bytes.path();
  const std::string start(bytes.at(0, StartHeader::kBytes));
  if (start.size() < StartHeader::kBytes) throw ArchiveError::truncated(path);
  if (StartHeader::kStartHeaderCrc.in(start) != crc_of(start.substr(StartHeader::kOffset.offset)))
    throw ArchiveError::checksum(path);
  const std::size_t offset = StartHeader::kOffset.in(start);
  const std::size_t size = StartHeader::kSize.in(start);
  if (bytes.extent().value_or(Extent()).part(StartHeader::kBytes).part(offset).size < size)
    throw ArchiveError::truncated(path);
  if (size > kMaxHeaderBytes) throw ArchiveError::unknown(path);
  std::string header(bytes.at(StartHeader::kBytes + offset, size));
  if (StartHeader::kCrc.in(start) != crc_of(header)) throw ArchiveError::checksum(path);
  if (header.starts_with(kEncodedHeader)) header = decode_header(bytes, header, offset);

  SevenZipHeader found;
  if (header.empty()) return found;
  HeaderParser parser(header, path, found);
  parser.expect(kHeader);
  if (parser.accept(kMainStreams)) parser.take_streams();
  if (parser.accept(kFiles)) parser.take_files();
  return found;
}

}  // namespace gridbfs::batch
