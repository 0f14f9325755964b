#include "batch/sandbox/subprocess.hpp"

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/system/machine.hpp"

namespace gridbfs::batch {

bool Channel::wait(const std::function<bool()>& give_up) const {
  constexpr int kPollMilliseconds = 50;
  for (pollfd readable{fd(), POLLIN, 0};
       ::poll(&readable, 1, give_up ? kPollMilliseconds : -1) <= 0;) {
    if (give_up && give_up()) return ::poll(&readable, 1, 0) > 0;
  }
  return true;
}

Subprocess::Subprocess(const std::function<void(const Channel&)>& serve) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw FileError("a helper process", "start", errno);
  channel_ = Channel(Descriptor(ends[0]));
  const Channel other{Descriptor(ends[1])};
  std::signal(SIGCHLD, SIG_DFL);  // An inherited SIG_IGN would discard the wait status.
  pid_ = ::fork();
  if (pid_ < 0) throw FileError("a helper process", "start", errno);
  if (pid_ > 0) return;
  channel_ = Channel();
  // The child must never return into the parent's code, not even by an exception.
  [&]() noexcept { serve(other); }();
  ::_exit(0);
}

int Subprocess::finish() {
  int status = 0;
  if (pid_ <= 0) return status;
  ::shutdown(channel_.fd(), SHUT_RDWR);  // Closing is not enough: later children hold copies.
  while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = 0;
  return status;
}

int Subprocess::kill() {
  if (pid_ <= 0) return 0;
  ::kill(pid_, SIGKILL);
  ::kill(-pid_, SIGKILL);
  return finish();
}

bool Subprocess::has_exited() const { return has_ended(pid_); }

bool has_ended(pid_t child) {
  siginfo_t info{};
  return ::waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

std::string describe_wait_status(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("exit status {}", WEXITSTATUS(status));
  return fmt::format("ended by signal {} ({})", WTERMSIG(status), ::strsignal(WTERMSIG(status)));
}

void set_judge_limits() {
  constexpr rlim_t kStackBytes = rlim_t{512} << 20;
  constexpr rlim_t kManyThreads = 128;
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  rlimit stack{};
  ::getrlimit(RLIMIT_STACK, &stack);
  // glibc reserves the limit for each thread's stack too, which soon fills an address space that
  // `ulimit -v` keeps small. With no limit it reserves a few megabytes.
  if (address_space() / kStackBytes >= kManyThreads) {
    stack.rlim_cur = std::clamp(kStackBytes, stack.rlim_cur, stack.rlim_max);
  } else if (stack.rlim_max == RLIM_INFINITY) {
    stack.rlim_cur = RLIM_INFINITY;
  }
  ::setrlimit(RLIMIT_STACK, &stack);
}

void prepare_for_user_code() {
  set_judge_limits();
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::setpgid(0, 0);
  std::signal(SIGTTOU, SIG_IGN);  // lets a background process group write to the terminal
  ::dup2(STDERR_FILENO, STDOUT_FILENO);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
}

}  // namespace gridbfs::batch
