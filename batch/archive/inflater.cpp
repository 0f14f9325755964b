#include "batch/archive/inflater.hpp"

#include "batch/archive/archive_error.hpp"
#include "batch/archive/field.hpp"

namespace gridbfs::batch {

/// Gives the next compressed bytes to one call of ISA-L, and returns that call's status.
int Inflater::feed(auto step) {
  const std::string_view bytes = compressed_.from(position_);
  const std::uint32_t available_before = state_->avail_out;
  state_->next_in =
      reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.empty() ? "" : bytes.data()));
  state_->avail_in = bytes.size();
  const int status = step();
  position_ += bytes.size() - state_->avail_in;
  if (status == ISAL_INCORRECT_CHECKSUM) throw ArchiveError::checksum(compressed_.path());
  if (status < 0)
    throw ArchiveError::malformed(compressed_.path(), "it is damaged: its deflate code is wrong");
  if (bytes.empty() && state_->avail_out == available_before &&
      state_->block_state != ISAL_BLOCK_FINISH)
    throw ArchiveError::truncated(compressed_.path());
  return status;
}

Inflater::Inflater(Cursor& compressed, FileFormat format)
    : compressed_(compressed), is_gzip_(format == FileFormat::gzip) {
  ::isal_inflate_init(state_.get());
  if (is_gzip_) read_gzip_header();
}

std::size_t Inflater::read(char* to, std::size_t count) {
  assert(count <= std::numeric_limits<std::uint32_t>::max());
  state_->next_out = reinterpret_cast<std::uint8_t*>(to);
  state_->avail_out = count;
  while (state_->avail_out > 0 && !ended_) {
    const std::uint8_t* const start = state_->next_out;
    feed([&] { return ::isal_inflate(state_.get()); });
    const std::string_view output(reinterpret_cast<const char*>(start), state_->next_out - start);
    if (is_gzip_) crc_ = crc_of(output, crc_);
    if (state_->block_state != ISAL_BLOCK_FINISH) continue;
    if (is_gzip_) read_gzip_trailer();
    ended_ = !is_gzip_ || !start_next_member();
  }
  return count - state_->avail_out;
}

/// isal_inflate can parse the header too, but loses its state if the header spans two input blocks.
void Inflater::read_gzip_header() {
  isal_gzip_header header{};
  for (int status = ISAL_END_INPUT; status == ISAL_END_INPUT;)
    status = feed([&] { return ::isal_read_gzip_header(state_.get(), &header); });
  crc_ = 0;
}

/// ISA-L would verify the trailer if `crc_flag` were set. But before 2.32 its AArch64 assembly
/// reads that field as a part of `bfinal`, and so ends a valid stream early.
void Inflater::read_gzip_trailer() {
  constexpr Field kCrc{0, 4}, kSize{4, 4};
  constexpr std::size_t kTrailerBytes = 8;
  position_ -= state_->read_in_length / 8;  // The bit buffer holds whole bytes past the stream.
  const std::string_view trailer = compressed_.at(position_, kTrailerBytes);
  if (trailer.size() < kTrailerBytes) throw ArchiveError::truncated(compressed_.path());
  if (kCrc.in(trailer) != crc_ || kSize.in(trailer) != state_->total_out)
    throw ArchiveError::checksum(compressed_.path());
  position_ += kTrailerBytes;
}

/// A gzip file may have several members, and zeros may lie between them.
bool Inflater::start_next_member() {
  position_ = compressed_.skip_zeros(position_);
  if (detect_format(compressed_.at(position_, 2)) != FileFormat::gzip) return false;
  ::isal_inflate_reset(state_.get());
  read_gzip_header();
  return true;
}

}  // namespace gridbfs::batch
