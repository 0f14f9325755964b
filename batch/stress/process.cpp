#include "batch/stress/process.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/io/directory.hpp"
#include "batch/io/file.hpp"
#include "batch/run/stopwatch.hpp"

namespace gridbfs::stress {
namespace {

using batch::Descriptor;
using batch::FileError;
using End = Execution::End;

constexpr std::size_t kKeptErrors = 2000;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError("pipe", "make", errno);
    from = Descriptor(ends[0]);
    to = Descriptor(ends[1]);
  }

  /// Appends what is waiting, and closes the pipe at its end.
  void drain_into(std::string& text) {
    std::array<char, std::size_t{64} * 1024> piece;
    const ssize_t size = ::read(from.get(), piece.data(), piece.size());
    if (size > 0) text.append(piece.data(), static_cast<std::size_t>(size));
    if (size == 0) from.close();
  }

  Descriptor from;
  Descriptor to;
};

/// The leader of a process group. It is reaped only after the group is killed, because until then
/// its id cannot pass to another process.
class Child {
 public:
  Child(const std::vector<std::string>& command, std::array<int, 3> standard_files) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
    arguments.push_back(nullptr);
    Pipe failure;  // closed by a successful exec
    pid_ = ::fork();
    if (pid_ < 0) throw FileError(command.front(), "start", errno);
    if (pid_ == 0) become(arguments, standard_files, failure.to.get());

    failure.to.close();
    int code = 0;
    while (::read(failure.from.get(), &code, sizeof code) < 0 && errno == EINTR) {
    }
    if (code == 0) return;
    finish();
    throw FileError(command.front(), "start", code);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { finish(); }

  [[nodiscard]] bool has_ended() const {
    siginfo_t info{};
    return ::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Returns the wait status.
  int finish() {
    int status = 0;
    if (pid_ <= 0) return status;
    ::kill(-pid_, SIGKILL);
    ::kill(pid_, SIGKILL);  // it may have left its own group
    while (::waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
    }
    pid_ = 0;
    return status;
  }

 private:
  [[noreturn]] static void become(const std::vector<char*>& arguments,
                                  std::array<int, 3> standard_files, int failure) {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit no_core{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core);
    std::signal(SIGXFSZ, SIG_DFL);
    for (int fd = 0; fd < 3; ++fd) ::dup2(standard_files[fd], fd);
    ::execvp(arguments.front(), arguments.data());
    const int code = errno;
    ::_exit(::write(failure, &code, sizeof code) < 0 ? 126 : 127);
  }

  pid_t pid_ = 0;
};

std::vector<pid_t> own_children() {
  std::vector<pid_t> children;
  batch::list_directory("/proc/", [&](std::string_view name, unsigned char /*type*/) {
    if (name.find_first_not_of("0123456789") != std::string_view::npos) return;
    // "pid (name) state parent ...", and the name may hold anything.
    std::string stat;
    std::getline(std::ifstream("/proc/" + std::string(name) + "/stat"), stat, '\0');
    const std::size_t name_end = stat.rfind(')');
    if (name_end == std::string::npos || name_end + 4 >= stat.size()) return;
    if (std::stoi(stat.substr(name_end + 4)) == ::getpid()) children.push_back(std::stoi(stat));
  });
  return children;
}

}  // namespace

Execution execute(const std::vector<std::string>& command, std::string_view input, Limits limits) {
  // A file, as a judge gives it: it can be mapped or sought in, and never blocks this side.
  const Descriptor input_file(::memfd_create("input", MFD_CLOEXEC));
  if (!input_file) throw FileError("input", "make", errno);
  batch::write_all(input_file.get(), input, "input");
  ::lseek(input_file.get(), 0, SEEK_SET);

  Pipe output;
  Pipe errors;
  Child child(command, {input_file.get(), output.to.get(), errors.to.get()});
  output.to.close();
  errors.to.close();

  // The end of the pipes does not mark the program's end: it may close them early, or leave them
  // open in a child of its own. So it is asked, at growing intervals.
  Execution run;
  const batch::Stopwatch watch;
  timespec wait{0, 0};
  for (bool ended = false; run.end == End::exited;) {
    std::array<pollfd, 2> pipes{{{output.from.get(), POLLIN, 0}, {errors.from.get(), POLLIN, 0}}};
    wait.tv_nsec = ended ? 0 : std::clamp<long>(2 * wait.tv_nsec, 20'000, 10'000'000);
    if (::ppoll(pipes.data(), pipes.size(), &wait, nullptr) > 0) wait.tv_nsec = 0;
    if (pipes[0].revents != 0) output.drain_into(run.output);
    if (pipes[1].revents != 0) errors.drain_into(run.errors);
    if (run.errors.size() > kKeptErrors) run.errors.erase(0, run.errors.size() - kKeptErrors);
    if (run.output.size() > limits.output_bytes) run.end = End::flooded;
    if (ended && pipes[0].revents == 0) break;
    ended = ended || child.has_ended();
    if (!ended && watch.seconds() > limits.seconds) run.end = End::timed_out;
    if (limits.stop != nullptr && *limits.stop) run.end = End::stopped;
  }
  const int status = child.finish();
  if (run.end != End::exited) return run;
  if (WIFSIGNALED(status)) run.end = End::signalled;
  run.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return run;
}

OrphanCatcher::OrphanCatcher() { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

OrphanCatcher::~OrphanCatcher() {
  // Killing an orphan hands its own children to this process.
  for (auto orphans = own_children(); !orphans.empty(); orphans = own_children()) {
    for (const pid_t orphan : orphans) {
      if (::kill(orphan, SIGKILL) != 0) return;
      ::waitpid(orphan, nullptr, 0);
    }
  }
}

}  // namespace gridbfs::stress
