#include "batch/reading/open.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {

Target target_of(const std::string& path, ArchiveCache& archives) {
  struct stat status{};
  if (::stat(path.c_str(), &status) == 0)
    return {{.path_as_extracted = path}, S_ISDIR(status.st_mode), S_ISREG(status.st_mode)};
  if (errno != ENOTDIR) throw FileError(path, "read", errno);
  Target target{archives.find(path)};
  target.is_directory = target.member->kind == MemberKind::directory;
  target.is_regular = !target.is_directory;
  return target;
}

void queue_read_ahead(const FileRef& file, ReadAhead& ahead) {
  if (file.is_regular && file.member == nullptr && file.bytes.empty())
    ahead.add(file.prefix, file.name.data());
}

std::unique_ptr<ByteSource> open_stored(const FileRef& file, ReadAhead* ahead) {
  std::string path = file.path();
  if (!file.bytes.empty())
    return std::make_unique<FileSource>(std::move(path), Descriptor(), file.bytes, FileVersion());
  if (file.member != nullptr) return file.member->open(std::move(path));
  if (!file.is_regular) return std::make_unique<FileSource>(path);
  if (ahead != nullptr) return ahead->open(std::move(path), file.prefix, file.name.data());
  Descriptor opened = open_regular(AT_FDCWD, path.c_str());
  if (!opened) throw FileError(path, "read", errno);
  return std::make_unique<FileSource>(std::move(path), std::move(opened));
}

std::unique_ptr<ByteSource> open_file(const FileRef& file, ReadAhead* ahead) {
  return open_text(open_stored(file, ahead));
}

std::unique_ptr<ByteSource> open_text(std::unique_ptr<ByteSource> stored) {
  std::unique_ptr<ByteSource> source = decompress_if_compressed(std::move(stored));
  const FileFormat format = detect_format(source->head());
  if (format == FileFormat::none) return source;
  if (is_unsupported(format)) throw ArchiveError::format(source->path(), format);
  if (is_compressed_stream(format))
    throw ArchiveError::unsupported(source->path(), "it is compressed twice");
  throw FileError(source->path(), "read it as one file",
                  "it is an archive; give it an extension such as .zip or .tar, and pass it to "
                  "'gridbfs batch', or name one of its members, as in tests.zip/1.in");
}

std::unique_ptr<ByteSource> open_path(const std::string& path) {
  try {
    return open_file({.name = path, .is_regular = false});
  } catch (const FileError& error) {
    if (error.code() != ENOTDIR) throw;
  }
  const FoundMember found = ArchiveCache().find(path);
  std::unique_ptr<ByteSource> source = open_file({.name = path, .member = found.member});
  source->keep_alive(found.archive);
  return source;
}

std::optional<std::size_t> stored_size(const FileRef& file) {
  if (!file.bytes.empty()) return file.bytes.size();
  if (file.member != nullptr) return file.member->size();
  struct stat status{};
  if (::stat(file.path().c_str(), &status) != 0) return std::nullopt;
  return status.st_size;
}

}  // namespace gridbfs::batch
