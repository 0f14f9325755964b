#include "batch/parallel/pool.hpp"

#include <atomic>
#include <deque>
#include <system_error>

#include <fcntl.h>
#include <malloc.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_sort.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "batch/system/file.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/thread.hpp"

namespace gridbfs::batch {
namespace {

/// A thread needs this much address space for its stack and for solving small files.
constexpr std::size_t kBytesPerThread = std::size_t{16} << 20;
/// A thread may have an input open, two answer files, and a new one that it compares with an old
/// one.
constexpr std::size_t kFilesPerThread = 6;

thread_local std::size_t this_thread_index = 0;

/// Every `open` and `close` counts a reference to the thread's credentials, which all threads share
/// until one changes them. Setting any of them, even to what it was, gives the thread its own copy.
void copy_credentials() { ::prctl(PR_SET_KEEPCAPS, ::prctl(PR_GET_KEEPCAPS)); }

/// Linux enlarges the table of descriptors when it is full. Once there are threads, that makes all
/// of them wait for milliseconds, so it is done before they start.
void enlarge_descriptor_table() {
  constexpr std::size_t kEnough = 1000;
  const Descriptor highest(
      ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, std::min(kEnough, max_open_files() / 2)));
}

/// A thread that runs the arena's tasks until `release`. It does so by waiting for a deferred task
/// that is never run, since a thread that waits in oneTBB steals other work.
class ArenaThread {
 public:
  /// Throws std::system_error if the system has no thread to give.
  ArenaThread(tbb::task_arena& arena, std::size_t index)
      : keep_alive_(group_.defer([] {})), thread_([=, this, &arena] {
          this_thread_index = index;
          copy_credentials();
          arena.execute([this] { group_.wait(); });
        }) {}

  void release() { keep_alive_ = {}; }

 private:
  tbb::task_group group_;
  tbb::task_handle keep_alive_;
  Thread thread_;
};

}  // namespace

// oneTBB ends the process when it cannot start a worker. So every slot of the arena is reserved
// for external threads, which are started here.
struct Pool::Arena {
  explicit Arena(std::size_t count) : arena(count, count) {
    // Otherwise malloc sets 64 MB of address space aside for each thread.
    if (address_space() != std::numeric_limits<std::size_t>::max()) ::mallopt(M_ARENA_MAX, 1);
    enlarge_descriptor_table();
    arena.initialize();
    try {
      for (std::size_t k = 1; k < count; ++k) threads.emplace_back(arena, k);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
  }
  ~Arena() {
    arena.execute([this] { submitted.wait(); });
    std::ranges::for_each(threads, &ArenaThread::release);
  }

  tbb::task_arena arena;
  tbb::task_group submitted;
  std::deque<ArenaThread> threads;
};

Pool::Pool(int threads) : wanted_(threads) {
  if (threads < 0 || threads > kMaxThreads)
    throw UsageError("threads must be from 1 to {}", kMaxThreads);
}

Pool::~Pool() = default;

std::size_t Pool::threads() {
  if (threads_ > 0) return threads_;
  // Threads may take a quarter of a limited address space; the rest is for the work. A quarter of
  // the descriptors is for reading ahead, and the standard streams and the main thread need more.
  const std::size_t by_memory = 1 + address_space() / 4 / kBytesPerThread;
  const std::size_t by_files =
      std::max<std::size_t>(max_open_files() / 4 * 3 / kFilesPerThread, 2) - 1;
  if (wanted_ == 0) wanted_ = std::min(usable_cpus(), kMaxThreads);
  threads_ = std::min<std::size_t>({static_cast<std::size_t>(wanted_), by_memory, by_files});
  return threads_;
}

Pool::ThreadCounts Pool::thread_counts() const {
  if (threads_ == 0) return {};
  const std::size_t running = arena_ ? 1 + arena_->threads.size() : threads_;
  return {wanted_, static_cast<int>(running)};
}

std::size_t Pool::thread_index() { return this_thread_index; }

void Pool::execute(const std::function<void()>& body) {
  if (!arena_) arena_ = std::make_unique<Arena>(threads());
  arena_->arena.execute(body);
}

// Isolation keeps a thread that waits for its loop from taking up another task meanwhile, which
// would delay the task that contains the loop.
void Pool::for_each(std::size_t count, const std::function<void(std::size_t)>& body,
                    std::size_t grain) {
  const auto run_range = [&](const tbb::blocked_range<std::size_t>& range) {
    for (std::size_t k = range.begin(); k != range.end(); ++k) body(k);
  };
  const tbb::blocked_range<std::size_t> all(0, count, grain);
  if (count <= grain || threads() == 1) return run_range(all);
  const auto loop = [&] { tbb::parallel_for(all, run_range, tbb::simple_partitioner()); };
  execute([&] { tbb::this_task_arena::isolate(loop); });
}

void Pool::sort(std::span<SortKey> keys) {
  constexpr std::size_t kMinParallelKeys = 2000;
  if (keys.size() < kMinParallelKeys || threads() == 1) return std::sort(keys.begin(), keys.end());
  const auto sort = [&] { tbb::parallel_sort(keys.begin(), keys.end()); };
  execute([&] { tbb::this_task_arena::isolate(sort); });
}

// A waiting thread in oneTBB runs its own newest task first, but an ordered queue needs the oldest.
// So the arena's task only tries to claim the work, and the main thread may claim it first.
struct Pool::Task::State {
  void run() {
    if (is_claimed.exchange(true)) return;
    try {
      if (!is_cancelled) work();
    } catch (...) {
      error = std::current_exception();
    }
    is_done = true;
    until_done = {};
  }

  std::function<void()> work;
  Pool* pool = nullptr;  ///< set once the work is submitted
  std::atomic<bool> is_claimed = false;
  std::atomic<bool> is_cancelled = false;
  std::atomic<bool> is_done = false;
  std::exception_ptr error;
  std::optional<tbb::task_group> waiting;
  tbb::task_handle until_done;  ///< `waiting` waits for as long as this exists
};

Pool::Task::Task(std::function<void()> work) : state_(std::make_shared<State>()) {
  state_->work = std::move(work);
}

Pool::Task::~Task() {
  state_->is_cancelled = true;
  wait();
}

void Pool::Task::submit(Pool& pool) {
  if (state_->pool != nullptr) return;
  state_->pool = &pool;
  pool.execute([&] {
    state_->until_done = state_->waiting.emplace().defer([] {});
    pool.arena_->submitted.run([state = state_] { state->run(); });
  });
}

void Pool::Task::try_to_run() { state_->run(); }
bool Pool::Task::is_done() const { return state_->is_done; }

void Pool::Task::wait() {
  state_->run();
  if (state_->waiting) state_->pool->execute([this] { state_->waiting->wait(); });
  state_->waiting.reset();
}

void Pool::Task::finish() {
  wait();
  if (state_->error) std::rethrow_exception(state_->error);
}

}  // namespace gridbfs::batch
