#include "batch/archive/archive_reader.hpp"

#include <cerrno>
#include <clocale>
#include <cstring>
#include <new>

#include <archive.h>
#include <archive_entry.h>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {
namespace {

/// libarchive converts names to the thread's locale. This guard selects the C locale, in which a
/// tar's names keep their bytes.
class ScopedCLocale {
 public:
  ScopedCLocale() {
    static const locale_t bytes = ::newlocale(LC_CTYPE_MASK, "C", nullptr);
    before_ = ::uselocale(bytes);
  }
  ScopedCLocale(const ScopedCLocale&) = delete;
  ~ScopedCLocale() { ::uselocale(before_); }

 private:
  locale_t before_;
};

MemberKind kind_of_entry(archive_entry* entry) {
  if (::archive_entry_hardlink(entry) != nullptr) return MemberKind::hard_link;
  switch (::archive_entry_filetype(entry)) {
    case AE_IFREG:
      return MemberKind::file;
    case AE_IFDIR:
      return MemberKind::directory;
    case AE_IFLNK:
      return MemberKind::symbolic_link;
    default:
      return MemberKind::special;
  }
}

std::string_view or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

void ArchiveReader::Free::operator()(archive* reader) const { ::archive_read_free(reader); }

ArchiveReader::ArchiveReader(Cursor& bytes, FileFormat format, std::size_t start,
                             std::string prefix)
    : bytes_(bytes),
      format_(format),
      start_(start),
      prefix_(std::move(prefix)),
      has_sent_prefix_(prefix_.empty()),
      offset_(start),
      reader_(::archive_read_new()) {
  if (!reader_) throw std::bad_alloc();
  const ScopedCLocale locale;
  enable_format();
  ::archive_read_set_callback_data(reader_.get(), this);
  ::archive_read_set_read_callback(reader_.get(), [](archive*, void* context, const void** block) {
    auto& self = *static_cast<ArchiveReader*>(context);
    try {
      const std::string_view next = self.next_block();
      *block = next.data();
      return static_cast<la_ssize_t>(next.size());
    } catch (...) {
      self.failure_ = std::current_exception();
      return la_ssize_t{ARCHIVE_FATAL};
    }
  });
  if (bytes_.extent() && is_archive(format_)) {
    ::archive_read_set_seek_callback(
        reader_.get(), [](archive*, void* context, auto to, int whence) {
          return static_cast<ArchiveReader*>(context)->seek(to, whence);
        });
    ::archive_read_set_skip_callback(reader_.get(), [](archive*, void* context, auto distance) {
      auto& self = *static_cast<ArchiveReader*>(context);
      const auto from = static_cast<std::int64_t>(self.offset_);
      return self.seek(distance, SEEK_CUR) - from;
    });
  }
  if (::archive_read_open1(reader_.get()) != ARCHIVE_OK) fail();
}

/// Enables only the detected format. A filter whose setup does not return ARCHIVE_OK would start an
/// external program.
void ArchiveReader::enable_format() {
  archive* const reader = reader_.get();
  int status = ARCHIVE_OK;
  if (format_ == FileFormat::tar) {
    status = ::archive_read_support_format_tar(reader);
  } else if (format_ == FileFormat::seven_zip) {
    status = ::archive_read_support_format_7zip(reader);
  } else if (format_ == FileFormat::zip_lzma || format_ == FileFormat::zip_ppmd) {
    status = ::archive_read_support_format_zip_streamable(reader);
  } else {
    ::archive_read_support_format_raw(reader);
    ::archive_read_support_format_empty(reader);
    if (format_ == FileFormat::xz) status = ::archive_read_support_filter_xz(reader);
    if (format_ == FileFormat::bzip2) status = ::archive_read_support_filter_bzip2(reader);
  }
  if (status != ARCHIVE_OK)
    throw ArchiveError::unsupported(bytes_.path(), "this build of libarchive lacks its method");
}

std::string_view ArchiveReader::next_block() {
  if (!std::exchange(has_sent_prefix_, true)) return prefix_;
  const std::string_view block = bytes_.from(offset_);
  offset_ += block.size();
  reached_eof_ = block.empty();
  return block;
}

std::int64_t ArchiveReader::seek(std::int64_t distance, int whence) {
  const auto size = static_cast<std::int64_t>(bytes_.extent().value_or(Extent()).size);
  std::int64_t from = 0;
  if (whence == SEEK_CUR) from = static_cast<std::int64_t>(offset_);
  if (whence == SEEK_END) from = size;
  offset_ = from + std::clamp(distance, -from, size - from);
  return static_cast<std::int64_t>(offset_);
}

std::optional<ArchiveReader::Header> ArchiveReader::next() {
  const ScopedCLocale locale;
  archive_entry* entry = nullptr;
  const int status = ::archive_read_next_header(reader_.get(), &entry);
  // A name that the locale cannot represent gives ARCHIVE_WARN.
  if (failure_ || (status != ARCHIVE_OK && status != ARCHIVE_WARN && status != ARCHIVE_EOF)) fail();
  // A filter that does not recognize its header passes the bytes on as they are.
  if (format_ < FileFormat::deflate && ::archive_filter_count(reader_.get()) < 2) fail();
  has_member_ = status != ARCHIVE_EOF;
  has_data_ = has_member_;
  if (!has_member_) return std::nullopt;
  const MemberKind kind = kind_of_entry(entry);
  const char* const target = kind == MemberKind::hard_link ? ::archive_entry_hardlink(entry)
                                                           : ::archive_entry_symlink(entry);
  const Header header{or_empty(::archive_entry_pathname(entry)), kind, or_empty(target),
                      static_cast<std::size_t>(::archive_entry_size(entry)),
                      ::archive_entry_sparse_count(entry) > 0};
  sparse_left_ = header.is_sparse ? header.size : 0;
  return header;
}

std::size_t ArchiveReader::read(char* to, std::size_t count) {
  std::size_t done = 0;
  while (done < count && has_data_) {
    const la_ssize_t got = ::archive_read_data(reader_.get(), to + done, count - done);
    if (got < 0 || failure_) fail();
    has_data_ = got > 0;
    done += got;
  }
  // libarchive before 3.8 stops before a member's last hole.
  const std::size_t sparse_bytes = std::min(count, sparse_left_);
  sparse_left_ -= sparse_bytes;
  if (done < sparse_bytes) std::memset(to + done, 0, sparse_bytes - done);
  return std::max(done, sparse_bytes);
}

void ArchiveReader::skip() {
  if (std::exchange(has_member_, false) && ::archive_read_data_skip(reader_.get()) != ARCHIVE_OK)
    fail();
}

std::size_t ArchiveReader::position() const {
  const std::size_t used = ::archive_filter_bytes(reader_.get(), -1);
  return start_ + used - std::min(used, prefix_.size());
}

/// libarchive's own messages are not used: they differ between versions, and call some valid files
/// damaged.
void ArchiveReader::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  if (::archive_errno(reader_.get()) == ENOMEM) throw ArchiveError::memory(bytes_.path());
  // libarchive also reads past the end of an intact 7z, and read_seven_zip_header has already ruled
  // out truncation.
  if (reached_eof_ && format_ != FileFormat::seven_zip)
    throw ArchiveError::truncated(bytes_.path());
  throw ArchiveError::unknown(bytes_.path());
}

}  // namespace gridbfs::batch
