#include "batch/archive/format.hpp"

#include <array>

#include "batch/system/file_names.hpp"

namespace gridbfs::batch {
namespace {

using namespace std::string_view_literals;

struct Signature {
  FileFormat format;
  std::size_t offset;
  std::string_view bytes;
};

// A tar comes first, since it starts with a member's name, which can be anything.
constexpr auto kSignatures = std::to_array<Signature>({
    {FileFormat::tar, 257, "ustar\0"sv},
    {FileFormat::tar, 257, "ustar  \0"sv},
    {FileFormat::gzip, 0, "\x1F\x8B"},
    {FileFormat::zstd, 0, "\x28\xB5\x2F\xFD"},
    {FileFormat::zstd, 1, "\x2A\x4D\x18"},  // pzstd starts with a skippable frame.
    {FileFormat::xz, 0, "\xFD\x37\x7A\x58\x5A"},
    {FileFormat::bzip2, 4, "1AY&SY"},
    {FileFormat::bzip2, 4, "\x17\x72\x45\x38\x50\x90"},  // an empty stream
    {FileFormat::zip, 0, "PK\3\4"},
    {FileFormat::zip, 0, "PK\5\6"},   // an empty zip
    {FileFormat::zip, 0, "PK\7\10"},  // this and the next: a zip made for splitting
    {FileFormat::zip, 0, "PK00PK"},
    {FileFormat::seven_zip, 0, "7z\xBC\xAF\x27\x1C"},
    {FileFormat::rar, 0, "Rar!\x1A\x07"},
    {FileFormat::alz, 0, "ALZ\1"},
    {FileFormat::egg, 0, "EGGA\0\1"sv},
    {FileFormat::cab, 0, "MSCF\0\0\0\0"sv},
    {FileFormat::lz4, 0, "\x04\x22\x4D\x18"},
    {FileFormat::lz4, 0, "\x02\x21\x4C\x18"},
    {FileFormat::lzip, 0, "LZIP\1"},
    {FileFormat::lzma, 0, "\x5D\0\0"sv},
    {FileFormat::lzop, 0, "\x89LZO"},
    {FileFormat::compress, 0, "\x1F\x9D"},
});

}  // namespace

FileFormat detect_format(std::string_view head) {
  for (const auto& [format, offset, bytes] : kSignatures) {
    if (head.size() > offset && head[offset] == bytes[0] && head.substr(offset).starts_with(bytes))
      return format;
  }
  return FileFormat::none;
}

std::string_view unsupported_format_name(FileFormat format) {
  constexpr std::array<std::string_view, 9> kNames{"rar",  "alz",  "egg",  "cab",          "lz4",
                                                   "lzip", "lzma", "lzop", "compress (.Z)"};
  return kNames.at(static_cast<std::size_t>(format) - static_cast<std::size_t>(FileFormat::rar));
}

std::string_view uncompressed_name(std::string_view name) {
  if (name.ends_with(".in") || name.ends_with(".out")) return name;  // the common case
  const bool is_compressed = iends_with(name, ".gz") || iends_with(name, ".zst") ||
                             iends_with(name, ".xz") || iends_with(name, ".bz2");
  return is_compressed ? stem_of(name) : name;
}

bool is_archive_name(std::string_view name) {
  return iends_with_any(uncompressed_name(name),
                        {".zip", ".7z", ".tar", ".tgz", ".tzst", ".txz", ".tbz", ".tbz2"});
}

bool is_split_part_name(std::string_view name) {
  const std::string_view extension = extension_of(name);
  if (istarts_with(extension, ".z") && extension.size() > 3)
    return extension.find_first_not_of("0123456789", 2) == extension.npos;
  // Only the first part has the signature of an archive.
  return is_archive_name(stem_of(name)) &&
         iends_with_any(extension, {"00", "01", "aa", "part0", "part1"});
}

std::string_view archive_stem(std::string_view name) {
  const std::string_view stem = stem_of(is_archive_name(name) ? uncompressed_name(name) : name);
  // The stem of "...zip" would be "..", the parent directory.
  return stem.find_first_not_of('.') == stem.npos ? name : stem;
}

}  // namespace gridbfs::batch
