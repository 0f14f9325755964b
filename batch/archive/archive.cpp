#include "batch/archive/archive.hpp"

#include <cerrno>
#include <climits>

#include "batch/archive/archive_error.hpp"
#include "batch/archive/seven_zip_header.hpp"
#include "batch/archive/tar_reader.hpp"
#include "batch/archive/zip_directory.hpp"
#include "batch/system/file_names.hpp"
#include "batch/system/prefetch.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kMaxArchiveBytes = std::size_t{16} << 30;
constexpr std::size_t kMaxMembers = 5'000'000;

/// From this size on, one thread decompresses a tar while another parses it.
constexpr std::size_t kBytesWorthAThread = std::size_t{64} << 10;

/// Adds one archive to the run's extraction progress for the lifetime of this object.
class ProgressEntry {
 public:
  ProgressEntry(ExtractionProgress* progress, std::size_t total)
      : progress_(progress), total_(total) {
    if (progress_ != nullptr) progress_->total += total_;
  }
  ProgressEntry(const ProgressEntry&) = delete;
  ~ProgressEntry() {
    if (progress_ == nullptr) return;
    progress_->done -= done_;
    progress_->total -= total_;
  }

  void advance_to(std::size_t done) {
    if (progress_ == nullptr || done <= done_) return;
    progress_->done += done - done_;
    done_ = done;
  }

 private:
  ExtractionProgress* progress_;
  std::size_t total_;
  std::size_t done_ = 0;
};

}  // namespace

/// Fills an archive's tree and store.
class Archive::Loader {
 public:
  Loader(Archive& archive, const ArchiveOptions& rules, ArchiveTotals& totals)
      : archive_(archive),
        path_(archive.file_->path()),
        rules_(rules),
        totals_(totals),
        compressed_size_(archive.file_->size().value_or(0)),
        progress_entry_(rules.progress, compressed_size_) {}

  void load() {
    std::unique_ptr<ByteSource>& file = archive_.file_;
    file = decompress_if_compressed(std::move(file), Tail::anything);
    const FileFormat format = detect_format(file->head());
    if (is_unsupported(format)) throw ArchiveError::format(path_, format);
    if (is_compressed_stream(format))
      throw ArchiveError::unsupported(path_, "it is compressed twice");
    if (format == FileFormat::zip) return load_zip(with_random_access());
    if (format == FileFormat::seven_zip) return load_7z(with_random_access());
    if (format != FileFormat::tar && !is_archive_name(path_))
      throw FileError(path_, "list", ENOTDIR);
    if (!is_tar_header(file->head()) && !is_empty_tar(file->head())) {
      // A zip is identified by its end record, and may follow a self-extracting script.
      if (iends_with(path_, ".zip")) return load_zip(with_random_access());
      throw ArchiveError::no_archive(path_);
    }
    const bool is_worth_a_thread = !file->size() && compressed_size_ >= kBytesWorthAThread;
    if (is_worth_a_thread && rules_.may_start_thread) file = prefetched(std::move(file));
    load_tar();
  }

 private:
  static bool is_empty_tar(std::string_view head) {
    return head.size() >= 1024 && head.find_first_not_of('\0') == head.npos;
  }

  /// Returns the archive's bytes, copied if the file is a stream or cannot stay open.
  Extent with_random_access() {
    std::unique_ptr<ByteSource>& file = archive_.file_;
    if (!file->size()) file = spooled(*file, kMaxArchiveBytes);
    require_within_limits(file->size().value_or(0), 0);
    const std::optional<Extent> in_place = file->extent();
    if (in_place && file->may_stay_open()) return *in_place;
    const Extent copy = store(*file, file->size().value_or(0));
    file.reset();
    return copy;
  }

  void load_zip(Extent zip) {
    zip.version = nullptr;  // The members' checksums show a change, and cost no system call.
    ZipDirectory directory(path_, zip);
    require_within_limits(0, directory.declared());
    while (std::optional<ZipDirectory::Record> record = directory.next()) {
      Member& member = record->member;
      count_bytes(member.size());
      const std::string target = member.kind == MemberKind::symbolic_link ? target_of(member) : "";
      member.target = target;
      add(record->name, member);
      progress_entry_.advance_to(member.bytes.start - zip.start);
    }
  }

  /// No checksum covers the flag that marks a zip member as a link. A target with a newline is
  /// therefore taken for a file whose flag is corrupt.
  [[nodiscard]] std::string target_of(Member link) const {
    link.kind = MemberKind::file;
    std::string target = read_all(*link.open(path_), PATH_MAX);
    if (contains(target, '\n')) throw ArchiveError(path_, "a text file is marked as a link");
    return target;
  }

  void load_7z(const Extent& extent) {
    ExtentSource source(path_, extent);
    Cursor bytes(source);
    const SevenZipHeader seven_zip = read_seven_zip_header(bytes);
    require_within_limits(0, seven_zip.names.size());
    for (const SevenZipFolder& each : seven_zip.folders) count_bytes(each.size);
    try {
      extract_7z(bytes, seven_zip);
    } catch (const ArchiveError&) {
      seven_zip.throw_if_unsupported_method(path_);
      throw;
    }
    archive_.file_.reset();
  }

  void extract_7z(Cursor& bytes, const SevenZipHeader& seven_zip) {
    FolderChecksums checksums(seven_zip.folders, path_);
    ArchiveReader reader(bytes, FileFormat::seven_zip);
    consumed_bytes_ = [&] { return reader.position(); };
    for (const std::string& name : seven_zip.names) {
      const std::optional<ArchiveReader::Header> header = reader.next();
      if (!header) throw ArchiveError::unknown(path_);
      require_within_limits(header->size, 0);
      Member member{.kind = header->kind, .target = header->target};
      if (member.kind == MemberKind::file) member.bytes = store(reader, header->size, &checksums);
      checksums.add(member.target);  // A link's target is stored as its contents.
      add(name, member);
    }
    if (reader.next()) throw ArchiveError::unsupported(path_, "a member has no name");
  }

  void load_tar() {
    ByteSource& file = *archive_.file_;
    const std::optional<Extent> in_place = file.may_stay_open() ? file.extent() : std::nullopt;
    TarReader reader(file);
    const bool is_plain = file.size().has_value();
    consumed_bytes_ = [&] { return is_plain ? reader.position() : file.offset(); };
    while (const std::optional<ArchiveReader::Header> header = reader.next()) {
      count_bytes(header->size);
      Member member{.kind = header->kind, .target = header->target};
      if (in_place && !header->is_sparse) {
        member.bytes = in_place->part(reader.position(), header->size);
      } else {
        member.bytes = store(reader, header->size);
      }
      add(header->name, member);
    }
    if (!in_place) archive_.file_.reset();
  }

  /// Stores the rest of the reader's current member, which must be `size` bytes.
  Extent store(auto& reader, std::size_t size, FolderChecksums* checksums = nullptr) {
    if (!rules_.may_extract) throw ArchiveError(path_, "it was not to be extracted");
    const Extent stored = archive_.store_.store(size, [&](char* to, std::size_t count) {
      if (reader.read(to, count) < count) throw ArchiveError::unknown(path_);
      if (checksums != nullptr) checksums->add({to, count});
      report_progress();
    });
    // The reader verifies the checksum only when it reaches the member's end.
    char more = 0;
    if (reader.read(&more, 1) > 0) throw ArchiveError::unknown(path_);
    return stored;
  }

  void add(std::string_view name, const Member& member) {
    const std::size_t before = archive_.tree_.size();
    archive_.tree_.add(name, member);
    totals_.members += std::max<std::size_t>(archive_.tree_.size() - before, 1);
    require_within_limits(0, totals_.members);
    report_progress();
  }

  void count_bytes(std::size_t size) {
    totals_.bytes += std::min(size, kMaxArchiveBytes + 1);
    require_within_limits(totals_.bytes, 0);
  }

  void require_within_limits(std::size_t bytes, std::size_t members) const {
    if (bytes > kMaxArchiveBytes)
      throw ArchiveError::unsupported(path_, "it holds more than 16 GB");
    if (members > kMaxMembers)
      throw ArchiveError::unsupported(path_, "it holds more than 5 million members");
  }

  /// Updates the progress, and throws if the run has been stopped.
  void report_progress() {
    if (consumed_bytes_) progress_entry_.advance_to(consumed_bytes_());
    if (rules_.stop != nullptr && *rules_.stop) throw FileError(path_, "read", EINTR);
  }

  Archive& archive_;
  std::string path_;
  const ArchiveOptions& rules_;
  ArchiveTotals& totals_;
  std::size_t compressed_size_;
  ProgressEntry progress_entry_;
  std::function<std::size_t()> consumed_bytes_;  ///< Returns the compressed bytes read so far.
};

Archive::Archive(std::unique_ptr<ByteSource> file, const ArchiveOptions& rules,
                 std::shared_ptr<StoreSpace> space, ArchiveTotals& totals)
    : tree_(file->path()), store_(std::move(space)), file_(std::move(file)) {
  Loader(*this, rules, totals).load();
}

}  // namespace gridbfs::batch
