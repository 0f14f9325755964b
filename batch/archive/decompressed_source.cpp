#include "batch/archive/decompressed_source.hpp"

#include "batch/archive/archive_error.hpp"
#include "batch/archive/archive_reader.hpp"
#include "batch/archive/inflater.hpp"
#include "batch/archive/zip_records.hpp"
#include "batch/archive/zstd_decoder.hpp"

namespace gridbfs::batch {
namespace {

/// libarchive reads LZMA and PPMd only after a local header, and trusts the sizes there. A zip that
/// was written to a pipe leaves those zero, so this builds a header from the central directory's.
std::string make_local_header(FileFormat format, Checksum checksum, std::size_t compressed_size) {
  using Header = zip::LocalHeader;
  using Extra = zip::ExtraField;
  constexpr Field kZip64Size{Extra::kBytes, 8}, kZip64CompressedSize{Extra::kBytes + 8, 8};
  std::string extra(Extra::kBytes + 16, '\0');
  Extra::kId.set(extra, Extra::kZip64);
  Extra::kLength.set(extra, 16);
  kZip64Size.set(extra, checksum.size);
  kZip64CompressedSize.set(extra, compressed_size);

  std::string header(Header::kSignature);
  header.resize(Header::kBytes);
  Header::kMethod.set(header, format == FileFormat::zip_lzma ? zip::kLzmaMethod : zip::kPpmdMethod);
  Header::kCrc.set(header, checksum.crc);
  Header::kCompressedSize.set(header, zip::kZip64Sentinel);
  Header::kSize.set(header, zip::kZip64Sentinel);
  Header::kNameLength.set(header, 1);
  Header::kExtraLength.set(header, extra.size());
  return header + 'x' + extra;
}

class DecompressedSource final : public ByteSource {
 public:
  DecompressedSource(std::unique_ptr<ByteSource> compressed, FileFormat format,
                     std::optional<Checksum> declared, Tail tail)
      : ByteSource(compressed->path()),
        compressed_(std::move(compressed)),
        bytes_(*compressed_),
        format_(format),
        declared_(declared),
        tail_(tail) {
    if (format == FileFormat::gzip || format == FileFormat::deflate) {
      inflater_.emplace(bytes_, format);
    } else if (format == FileFormat::zstd) {
      zstd_.emplace(bytes_);
    } else if (format != FileFormat::none) {
      std::string prefix;
      if (declared && format > FileFormat::deflate)
        prefix = make_local_header(format, *declared, compressed_->size().value_or(0));
      reader_.emplace(bytes_, format, 0, std::move(prefix)).next();
    }
  }

  [[nodiscard]] std::optional<std::size_t> size() const override {
    return declared_ ? std::optional(declared_->size) : std::nullopt;
  }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override {
    return std::make_unique<DecompressedSource>(compressed_->reread(), format_, declared_, tail_);
  }
  [[nodiscard]] bool may_stay_open() const override { return compressed_->may_stay_open(); }
  [[nodiscard]] std::size_t offset() const override {
    return declared_ ? actual_.size : compressed_position();
  }

  void verify(std::size_t max_bytes) const override {
    if (ended_) return;
    const std::unique_ptr<ByteSource> again = reread();
    std::string chunk(text::Window::kCapacity, '\0');
    for (std::size_t done = 0; done < max_bytes; done += chunk.size()) {
      if (again->read(chunk.data(), chunk.size()) < chunk.size()) return;
    }
  }

 private:
  [[nodiscard]] std::size_t compressed_position() const {
    if (inflater_) return inflater_->position();
    if (zstd_) return zstd_->position();
    return reader_ ? reader_->position() : actual_.size;
  }

  std::size_t fetch(char* to, std::size_t count) override {
    if (ended_) return 0;
    const std::size_t size = decode(to, count);
    actual_.size += size;
    if (declared_) actual_.crc = crc_of({to, size}, actual_.crc);
    if (declared_ && actual_.size > declared_->size)
      throw ArchiveError(path(), "it is damaged: it holds more than it declares");
    if (size < count) finish();
    return size;
  }

  std::size_t decode(char* to, std::size_t count) {
    if (inflater_) return inflater_->read(to, count);
    if (zstd_) return zstd_->read(to, count);
    if (reader_) return reader_->read(to, count);
    return compressed_->read(to, count);
  }

  void finish() {
    if (declared_ && (actual_.size != declared_->size || actual_.crc != declared_->crc))
      throw ArchiveError::checksum(path());
    if (tail_ == Tail::zeros && !bytes_.from(bytes_.skip_zeros(compressed_position())).empty())
      throw ArchiveError(path(), "other bytes follow its end");
    ended_ = true;
  }

  std::unique_ptr<ByteSource> compressed_;
  Cursor bytes_;
  FileFormat format_;
  std::optional<Checksum> declared_;
  Tail tail_;
  Checksum actual_{};
  std::optional<Inflater> inflater_;
  std::optional<ZstdDecoder> zstd_;
  std::optional<ArchiveReader> reader_;
  bool ended_ = false;  ///< Everything has been read and verified.
};

}  // namespace

std::unique_ptr<ByteSource> decompress_zip_member(std::unique_ptr<ByteSource> compressed,
                                                  FileFormat format, Checksum checksum) {
  return std::make_unique<DecompressedSource>(std::move(compressed), format, checksum,
                                              Tail::anything);
}

std::unique_ptr<ByteSource> decompress_if_compressed(std::unique_ptr<ByteSource> source,
                                                     Tail tail) {
  const FileFormat format = detect_format(source->head());
  if (!is_compressed_stream(format)) return source;
  if (source->is_pipe()) source = spooled(*source);
  return std::make_unique<DecompressedSource>(std::move(source), format, std::nullopt, tail);
}

}  // namespace gridbfs::batch
