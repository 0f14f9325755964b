#include "batch/archive/decompressed_source.hpp"

#include "batch/archive/archive_error.hpp"
#include "batch/archive/archive_reader.hpp"
#include "batch/archive/inflater.hpp"
#include "batch/archive/zip_records.hpp"
#include "batch/archive/zstd_decoder.hpp"

namespace gridbfs::batch {
namespace {

/// libarchive reads LZMA and PPMd only after a member's header, and trusts the sizes there. A zip
/// that was written to a pipe leaves those zero, so this makes a header from the directory's.
std::string header_for(Packing packing, Checksum checksum, std::size_t packed_size) {
  using Header = zip::LocalHeader;
  using Extra = zip::ExtraField;
  constexpr Field kWideSize{Extra::kBytes, 8}, kWidePackedSize{Extra::kBytes + 8, 8};
  std::string extra(Extra::kBytes + 16, '\0');
  Extra::kId.set(extra, Extra::kZip64);
  Extra::kLength.set(extra, 16);
  kWideSize.set(extra, checksum.size);
  kWidePackedSize.set(extra, packed_size);

  std::string header(Header::kMark);
  header.resize(Header::kBytes);
  Header::kMethod.set(header, packing == Packing::zip_lzma ? zip::kLzmaMethod : zip::kPpmdMethod);
  Header::kCrc.set(header, checksum.crc);
  Header::kPackedSize.set(header, zip::kWidened);
  Header::kSize.set(header, zip::kWidened);
  Header::kNameLength.set(header, 1);
  Header::kExtraLength.set(header, extra.size());
  return header + 'x' + extra;
}

class UnpackedSource final : public ByteSource {
 public:
  UnpackedSource(std::unique_ptr<ByteSource> packed, Packing packing,
                 std::optional<Checksum> promised, Tail tail)
      : ByteSource(packed->path()),
        packed_(std::move(packed)),
        bytes_(*packed_),
        packing_(packing),
        promised_(promised),
        tail_(tail) {
    if (packing == Packing::gzip || packing == Packing::deflate) {
      inflater_.emplace(bytes_, packing);
    } else if (packing == Packing::zstd) {
      zstd_.emplace(bytes_);
    } else if (packing != Packing::none) {
      start_reader();
    }
  }

  [[nodiscard]] std::optional<std::size_t> size() const override {
    return promised_ ? std::optional(promised_->size) : std::nullopt;
  }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override {
    return std::make_unique<UnpackedSource>(packed_->reread(), packing_, promised_, tail_);
  }
  [[nodiscard]] bool may_wait() const override { return packed_->may_wait(); }
  [[nodiscard]] std::size_t offset() const override {
    return promised_ ? seen_.size : packed_position();
  }

  void verify(std::size_t most) const override {
    if (ended_) return;
    const std::unique_ptr<ByteSource> again = reread();
    std::string piece(text::Window::kCapacity, '\0');
    for (std::size_t done = 0; done < most; done += piece.size()) {
      if (again->read(piece.data(), piece.size()) < piece.size()) return;
    }
  }

 private:
  void start_reader() {
    std::string lead;
    if (promised_ && packing_ > Packing::deflate)
      lead = header_for(packing_, *promised_, packed_->size().value_or(0));
    is_empty_ = !reader_.emplace(bytes_, packing_, 0, std::move(lead)).next();
  }

  [[nodiscard]] std::size_t packed_position() const {
    if (inflater_) return inflater_->position();
    if (zstd_) return zstd_->position();
    return reader_ ? reader_->position() : seen_.size;
  }

  std::size_t fetch(char* to, std::size_t count) override {
    if (ended_) return 0;
    const std::size_t size = decode(to, count);
    seen_.size += size;
    if (promised_) seen_.crc = crc_of({to, size}, seen_.crc);
    if (promised_ && seen_.size > promised_->size)
      throw Damage(path(), "it is damaged: it holds more than it declares");
    if (size < count) finish();
    return size;
  }

  std::size_t decode(char* to, std::size_t count) {
    if (inflater_) return inflater_->read(to, count);
    if (zstd_) return zstd_->read(to, count);
    if (reader_) return is_empty_ ? 0 : reader_->read(to, count);
    return packed_->read(to, count);
  }

  void finish() {
    if (promised_ && (seen_.size != promised_->size || seen_.crc != promised_->crc))
      throw Damage::checksum(path());
    if (tail_ == Tail::zeros && !bytes_.from(bytes_.skip_zeros(packed_position())).empty())
      throw Damage(path(), "other bytes follow its end");
    ended_ = true;
  }

  std::unique_ptr<ByteSource> packed_;
  Cursor bytes_;
  Packing packing_;
  std::optional<Checksum> promised_;
  Tail tail_;
  Checksum seen_{};
  std::optional<Inflater> inflater_;
  std::optional<ZstdDecoder> zstd_;
  std::optional<ArchiveReader> reader_;
  bool is_empty_ = false;
  bool ended_ = false;  ///< All has been read, and found sound.
};

}  // namespace

std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> packed, Packing packing,
                                     Checksum checksum) {
  return std::make_unique<UnpackedSource>(std::move(packed), packing, checksum, Tail::anything);
}

std::unique_ptr<ByteSource> unpacked_if_packed(std::unique_ptr<ByteSource> source, Tail tail) {
  const Packing packing = packing_of(source->head());
  if (!holds_one_file(packing)) return source;
  if (source->is_pipe()) source = spooled(*source);
  return std::make_unique<UnpackedSource>(std::move(source), packing, std::nullopt, tail);
}

}  // namespace gridbfs::batch
