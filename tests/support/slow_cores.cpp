// Loaded with LD_PRELOAD, it stands in for a machine with 16 cores. Every thread sleeps 15 times as
// long as it has run, so 16 busy threads need only one real core, and none waits for another's
// turn. What then limits the speed-up is the program's own serial work.
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <memory>
#include <new>

#include <dlfcn.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace {

constexpr long kSlowdown = 16;
constexpr long kSecond = 1'000'000'000;
/// A thread runs for this many nanoseconds between its sleeps. A blocked one is woken less often.
constexpr long kSlice = 100'000;
constexpr long kIdleSlice = 800'000;

[[gnu::tls_model("initial-exec")]] thread_local timer_t timer;
[[gnu::tls_model("initial-exec")]] thread_local long slice_start;

int tick() { return SIGRTMIN + 3; }

long cpu_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * kSecond + now.tv_nsec;
}

void begin_slice(long length) {
  slice_start = cpu_time();
  const itimerspec once{{}, {0, length}};
  ::timer_settime(timer, 0, &once, nullptr);
}

void end_slice(int /*signal*/) {
  const int saved = errno;
  const long ran = cpu_time() - slice_start;
  const timespec rest{ran * (kSlowdown - 1) / kSecond, ran * (kSlowdown - 1) % kSecond};
  ::nanosleep(&rest, nullptr);
  begin_slice(ran < kSlice / 3 ? kIdleSlice : kSlice);
  errno = saved;
}

void slow_this_thread() {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = tick();
  event._sigev_un._tid = ::gettid();
  ::prctl(PR_SET_TIMERSLACK, 1);
  if (::timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) std::abort();
  begin_slice(kSlice);
}

struct Start {
  void* (*run)(void*);
  void* argument;
};

void* start_slowly(void* given) {
  const std::unique_ptr<Start> start(static_cast<Start*>(given));
  slow_this_thread();
  void* const result = start->run(start->argument);
  ::timer_delete(timer);
  return result;
}

[[gnu::constructor]] void slow_the_first_thread() {
  struct sigaction action{};
  action.sa_handler = end_slice;
  action.sa_flags = SA_RESTART;
  ::sigaction(tick(), &action, nullptr);
  slow_this_thread();
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*run)(void*), void* argument) noexcept {
  static const auto create =
      reinterpret_cast<decltype(&pthread_create)>(::dlsym(RTLD_NEXT, "pthread_create"));
  auto* const start = new (std::nothrow) Start{run, argument};
  return start == nullptr ? EAGAIN : create(thread, attributes, start_slowly, start);
}
