#include "batch/system/prefetch.hpp"

#include <condition_variable>
#include <mutex>
#include <system_error>

#include "batch/system/thread.hpp"

namespace gridbfs::batch {
namespace {

class PrefetchedSource final : public ByteSource {
 public:
  explicit PrefetchedSource(std::unique_ptr<ByteSource> source)
      : ByteSource(source->path()), source_(std::move(source)) {
    try {
      thread_.emplace([this] { read_ahead(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): `fetch` then reads itself
    }
  }
  ~PrefetchedSource() override {
    {
      const std::lock_guard lock(mutex_);
      is_cancelled_ = true;
    }
    changed_.notify_all();
    thread_.reset();
  }

  [[nodiscard]] std::optional<std::size_t> size() const override { return source_->size(); }
  [[nodiscard]] std::unique_ptr<ByteSource> reread() const override { return source_->reread(); }
  [[nodiscard]] bool may_stay_open() const override { return false; }
  [[nodiscard]] std::size_t offset() const override {
    return thread_ ? offset_ : source_->offset();
  }

 private:
  struct Block {
    static constexpr std::size_t kCapacity = std::size_t{128} << 10;

    std::unique_ptr<char[]> bytes = std::make_unique_for_overwrite<char[]>(kCapacity);
    std::size_t size = 0;  ///< Only the last block is not full.
    std::size_t offset = 0;
    std::exception_ptr failure;
  };

  void read_ahead() {
    for (bool has_more = true; has_more;) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return is_cancelled_ || filled_ < emptied_ + ring_.size(); });
      if (is_cancelled_) return;
      Block& block = ring_[filled_ % ring_.size()];
      lock.unlock();
      fill(block);
      has_more = block.size == Block::kCapacity;
      lock.lock();
      ++filled_;
      changed_.notify_all();
    }
  }

  void fill(Block& block) {
    block.size = 0;
    try {
      block.size = source_->read(block.bytes.get(), Block::kCapacity);
      block.offset = source_->offset();
    } catch (...) {
      block.failure = std::current_exception();
    }
  }

  std::size_t fetch(char* to, std::size_t count) override {
    if (!thread_) return source_->read(to, count);
    std::size_t done = 0;
    while (done < count) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return filled_ > emptied_; });
      const Block& block = ring_[emptied_ % ring_.size()];
      lock.unlock();
      if (block.failure) std::rethrow_exception(block.failure);
      offset_ = block.offset;
      const std::size_t copied =
          std::string_view(block.bytes.get(), block.size).copy(to + done, count - done, taken_);
      done += copied;
      taken_ += copied;
      if (taken_ < Block::kCapacity) break;  // The request is satisfied, or the source has ended.
      taken_ = 0;
      lock.lock();
      ++emptied_;
      changed_.notify_all();
    }
    return done;
  }

  std::unique_ptr<ByteSource> source_;
  std::array<Block, 8> ring_;
  std::size_t taken_ = 0;  ///< bytes consumed from the oldest block
  std::size_t offset_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::size_t filled_ = 0;  ///< the blocks produced so far
  std::size_t emptied_ = 0;
  bool is_cancelled_ = false;
  std::optional<Thread> thread_;
};

}  // namespace

std::unique_ptr<ByteSource> prefetched(std::unique_ptr<ByteSource> source) {
  return std::make_unique<PrefetchedSource>(std::move(source));
}

}  // namespace gridbfs::batch
