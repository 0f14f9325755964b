#include "batch/run/pool.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <malloc.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include "batch/run/cpus.hpp"

namespace gridbfs::batch {
namespace {

/// Address space: a usual stack, and a worker's memory for small files.
constexpr std::size_t kBytesForAThread = std::size_t{16} << 20;

/// A thread that takes the arena's tasks for as long as this object lives. It does so by waiting
/// for a task that never runs.
class Helper {
 public:
  /// Throws std::system_error if the system has no thread to give.
  explicit Helper(tbb::task_arena& arena)
      : unrun_(group_.defer([] {})), thread_([&] { arena.execute([&] { group_.wait(); }); }) {}
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() {
    unrun_ = {};
    thread_.join();
  }

 private:
  tbb::task_group group_;
  tbb::task_handle unrun_;
  std::thread thread_;
};

}  // namespace

// oneTBB ends the process when it cannot start a worker. So the arena has room for none, and its
// threads are started here.
struct Pool::Arena {
  explicit Arena(int threads) : arena(threads, threads) {
    // Otherwise malloc sets 64 MB of address space aside for each thread.
    if (address_space() != std::numeric_limits<std::size_t>::max()) ::mallopt(M_ARENA_MAX, 1);
    arena.initialize();
    try {
      while (std::ssize(helpers) + 1 < threads) helpers.emplace_back(arena);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads will do
    }
  }

  tbb::task_arena arena;
  std::deque<Helper> helpers;
};

Pool::Pool(int threads) : threads_(threads) {
  if (threads < 0 || threads > kMaxThreads) {
    throw std::invalid_argument(fmt::format("threads must be from 1 to {}", kMaxThreads));
  }
  if (threads == 0) threads_ = std::min(usable_cpus(), kMaxThreads);
  // Threads may take a quarter of a limited address space. The rest is for the work.
  threads_ =
      static_cast<int>(std::min<std::size_t>(threads_, 1 + address_space() / 4 / kBytesForAThread));
}

Pool::~Pool() = default;

std::size_t Pool::thread_index() const {
  return running_ ? tbb::this_task_arena::current_thread_index() : 0;
}

// Isolation keeps a thread that waits for inner work from taking up an outer item meanwhile, which
// would hold back the item that it is in.
void Pool::execute(const std::function<void()>& body) {
  if (running_) {
    tbb::this_task_arena::isolate(body);
    return;
  }
  if (!arena_) arena_ = std::make_unique<Arena>(threads_);
  running_ = true;
  const auto leave = [](bool* running) { *running = false; };
  const std::unique_ptr<bool, decltype(leave)> guard(&running_);
  arena_->arena.execute(body);
}

void Pool::pipeline(const Stages& stages) {
  bool more = stages.fill(0);
  if (!more || threads_ == 1) {
    for (;; more = stages.fill(0)) {
      stages.work(0);
      stages.drain(0);
      if (!more) return;
    }
  }
  // Items leave in order, so by the time a slot's turn comes again it is free.
  std::size_t items = 0;
  const auto fill = [&](tbb::flow_control& flow) {
    const std::size_t slot = items % slots();
    if (items++ == 0) return slot;
    if (more) {
      more = stages.fill(slot);
    } else {
      flow.stop();
    }
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    stages.work(slot);
    return slot;
  };
  const auto drain = [&](std::size_t slot) { stages.drain(slot); };
  execute([&] {
    using Mode = tbb::filter_mode;
    tbb::parallel_pipeline(slots(),
                           tbb::make_filter<void, std::size_t>(Mode::serial_in_order, fill) &
                               tbb::make_filter<std::size_t, std::size_t>(Mode::parallel, work) &
                               tbb::make_filter<std::size_t, void>(Mode::serial_in_order, drain));
  });
}

void Pool::for_each(std::size_t count, const std::function<void(std::size_t)>& body) {
  if (count <= 1 || threads_ == 1) {
    for (std::size_t k = 0; k < count; ++k) body(k);
    return;
  }
  execute([&] { tbb::parallel_for(std::size_t{0}, count, body, tbb::simple_partitioner()); });
}

}  // namespace gridbfs::batch
