// An LD_PRELOAD shim that simulates a machine with 16 cores. Every thread sleeps 15 times as long
// as it has run, so 16 busy threads need only one real core, and none waits for another's time
// slice. The speed-up is then limited only by the program's own serial work (Amdahl's law).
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
/// The time slice between two sleeps, in nanoseconds. A blocked thread is woken less often.
constexpr long kSlice = 100'000;
constexpr long kIdleSlice = 800'000;

[[gnu::tls_model("initial-exec")]] thread_local timer_t timer;
[[gnu::tls_model("initial-exec")]] thread_local long slice_start;

int timer_signal() { return SIGRTMIN + 3; }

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
  const timespec sleep_time{ran * (kSlowdown - 1) / kSecond, ran * (kSlowdown - 1) % kSecond};
  ::nanosleep(&sleep_time, nullptr);
  begin_slice(ran < kSlice / 3 ? kIdleSlice : kSlice);
  errno = saved;
}

void slow_this_thread() {
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = timer_signal();
  event._sigev_un._tid = ::gettid();
  ::prctl(PR_SET_TIMERSLACK, 1);
  if (::timer_create(CLOCK_MONOTONIC, &event, &timer) != 0) std::abort();
  begin_slice(kSlice);
}

struct ThreadStart {
  void* (*run)(void*);
  void* argument;
};

void* start_slowly(void* given) {
  const std::unique_ptr<ThreadStart> start(static_cast<ThreadStart*>(given));
  slow_this_thread();
  void* const result = start->run(start->argument);
  ::timer_delete(timer);
  return result;
}

[[gnu::constructor]] void slow_main_thread() {
  struct sigaction action{};
  action.sa_handler = end_slice;
  action.sa_flags = SA_RESTART;
  ::sigaction(timer_signal(), &action, nullptr);
  slow_this_thread();
}

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*run)(void*), void* argument) noexcept {
  static const auto create =
      reinterpret_cast<decltype(&pthread_create)>(::dlsym(RTLD_NEXT, "pthread_create"));
  auto* const start = new (std::nothrow) ThreadStart{run, argument};
  return start == nullptr ? EAGAIN : create(thread, attributes, start_slowly, start);
}
