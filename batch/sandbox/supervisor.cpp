#include "batch/sandbox/supervisor.hpp"

#include <cerrno>
#include <csignal>
#include <numeric>
#include <ranges>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/sandbox/sandbox.hpp"
#include "batch/system/machine.hpp"

namespace gridbfs::batch {
namespace {

using End = Outcome::End;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw FileError("pipe", "make", errno);
    from = Descriptor(ends[0]);
    to = Descriptor(ends[1]);
  }

  /// Returns what is waiting, which is valid until the next call for any pipe. It closes the pipe
  /// at its end.
  std::string_view take() {
    static std::array<char, std::size_t{64} * 1024> piece;
    const ssize_t size = ::read(from.get(), piece.data(), piece.size());
    if (size == 0) from.close();
    return {piece.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
  }

  Descriptor from;
  Descriptor to;
};

/// Returns the line of standard error that names the cause of a crash. That is the last one that
/// speaks of an error and is no part of an indented stack trace, or else the last one with words.
std::string cause_in(std::string_view errors) {
  std::string named;
  std::string last;
  for (const std::string& line : text::split(errors, '\n')) {
    const auto has = [&](auto... words) { return ((line.find(words) != line.npos) || ...); };
    const std::size_t indent = line.find_first_not_of(" \t");
    if (line.starts_with("NOTE: Picked up JDK_JAVA_OPTIONS")) continue;
    if (std::ranges::any_of(line, [](unsigned char c) { return c >= 'A'; }))
      last = line.substr(indent);
    if (has("what():") ||
        (indent == 0 && has("Error", "error", "ERROR", "Exception", "Assertion", "panic")))
      named = last;
  }
  return named.empty() ? last : named;
}

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// One run: the program, and where it takes place.
struct Run {
  const Launch& launch;
  std::string directory;  ///< empty for the caller's
  bool is_confined;
  std::string output_file{};  ///< its path, if there is one; what is printed is then dropped
};

/// Turns a new child into the program. It returns only if that fails.
StartError become(const Run& run, std::array<int, 3> standard_files) {
  ::setpgid(0, 0);
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGXFSZ, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  for (int fd = 0; fd < 3; ++fd) ::dup2(standard_files[fd], fd);
  std::vector<std::string> environment = run.launch.environment;
  if (!run.directory.empty()) {
    if (::chdir(run.directory.c_str()) != 0) return {StartError::Step::directory, errno};
    environment.push_back("TMPDIR=" + run.directory);
    environment.push_back("PWD=" + run.directory);
  }
  if (const int code = run.is_confined ? confine_to_working_directory() : 0)
    return {StartError::Step::confinement, code};
  const std::vector<char*> arguments = pointers_to(run.launch.command);
  ::execvpe(arguments.front(), arguments.data(), pointers_to(environment).data());
  return {StartError::Step::program, errno};
}

double total(const std::map<pid_t, double>& seconds) {
  const auto each = std::views::values(seconds);
  return std::reduce(each.begin(), each.end());
}

/// One run of a program, as the leader of a process group.
class Execution {
 public:
  Execution(const Run& run, int input) : output_file_(run.output_file) {
    Pipe failure;  // closed by a successful exec
    pid_ = ::fork();
    if (pid_ < 0) throw FileError(run.launch.command.front(), "start", errno);
    if (pid_ == 0) {
      const StartError error = become(run, {input, output_.to.get(), errors_.to.get()});
      ::_exit(::write(failure.to.get(), &error, sizeof error) < 0 ? 126 : 127);
    }
    for (Pipe* pipe : {&failure, &output_, &errors_}) pipe->to.close();
    failure.take().copy(reinterpret_cast<char*>(&outcome_.start_error), sizeof(StartError));
  }

  /// The end of the pipes does not mark the program's end: it may close them early, or leave them
  /// open in a child of its own. `child_signals` wakes this loop when a child ends.
  Outcome watch(const Request& request, int output, int child_signals, int channel) {
    constexpr int kMillisecondsToWait = 10;
    constexpr std::size_t kKeptErrors = 200'000;  // Java's longest stack trace fits.
    std::string errors;
    std::size_t printed = 0;
    for (bool ended = false; outcome_.end == End::by_itself;) {
      std::array<pollfd, 4> events{{{output_.from.get(), POLLIN, 0},
                                    {errors_.from.get(), POLLIN, 0},
                                    {child_signals, POLLIN, 0},
                                    {channel, POLLIN, 0}}};
      ::poll(events.data(), events.size(), ended ? 0 : kMillisecondsToWait);
      if (events[0].revents != 0) {
        std::string_view piece = output_.take();
        if (!output_file_.empty()) piece = {};
        printed += piece.size();
        if (printed > request.output_bytes ||
            ::write(output, piece.data(), piece.size()) != std::ssize(piece))
          outcome_.end = End::flooded;
      }
      if (events[1].revents != 0) errors += errors_.take();
      if (errors.size() > 2 * kKeptErrors) errors.erase(0, errors.size() - kKeptErrors);
      if (ended && events[0].revents == 0) break;
      signalfd_siginfo unused{};
      if (events[2].revents != 0 && ::read(child_signals, &unused, sizeof unused) > 0)
        ended = has_ended(pid_);
      if (!ended && clock_.seconds() >= next_look_) look(request);
      if (events[3].revents != 0) outcome_.end = End::stopped;
    }
    end_all();
    outcome_.cause.assign(cause_in(errors));
    outcome_.errors.assign(errors.substr(errors.size() - std::min(errors.size(), Outcome::kShown)));
    // The children of a program that ignores SIGCHLD are never reaped, so only the looks saw them.
    outcome_.cpu_seconds = std::max(outcome_.cpu_seconds, total(cpu_seconds_));
    if (outcome_.end != End::flooded) check_use(request, outcome_.cpu_seconds);
    return outcome_;
  }

 private:
  static constexpr double kSecondsBetweenLooks = 0.02;
  static constexpr double kPatience = 8;  ///< times the limits

  /// Adds up what the program's processes have used so far. This reads about every process on the
  /// machine, so with many of them it is done less often.
  void look(const Request& request) {
    const double start = cpu_seconds();
    const std::size_t peak_before = outcome_.peak_bytes;
    for (const Process& process : descendants()) {
      cpu_seconds_[process.id] = process.cpu_seconds;
      outcome_.peak_bytes = std::max(outcome_.peak_bytes, process.resident_bytes);
      for (const auto& [thread, seconds] : seconds_waited_for_a_cpu(process.id))
        waiting_seconds_[thread] = seconds;
    }
    if (outcome_.peak_bytes > peak_before) last_growth_ = clock_.seconds();
    const double patience = is_filling_memory(request) ? kPatience : 1;
    if (clock_.seconds() - total(waiting_seconds_) > patience * request.clock_seconds)
      outcome_.end = End::out_of_clock;
    check_use(request, total(cpu_seconds_) / patience);
    if (struct stat status{}; ::lstat(output_file_.c_str(), &status) == 0 &&
                              std::cmp_greater(status.st_size, request.output_bytes))
      outcome_.end = End::flooded;
    next_look_ = clock_.seconds() + std::max(kSecondsBetweenLooks, 10 * (cpu_seconds() - start));
  }

  /// Filling gigabytes can take longer than the time limit. A program that is on its way to the
  /// memory limit may go on for a while, so that it is told the true cause. It fails either way.
  [[nodiscard]] bool is_filling_memory(const Request& request) const {
    constexpr double kSecondsWithoutGrowth = 0.25;
    return outcome_.peak_bytes > request.memory_bytes / 16 &&
           clock_.seconds() - last_growth_ < kSecondsWithoutGrowth;
  }

  void check_use(const Request& request, double seconds) {
    if (seconds > request.cpu_seconds) outcome_.end = End::out_of_cpu;
    if (outcome_.peak_bytes > request.memory_bytes) outcome_.end = End::out_of_memory;
  }

  /// Works as `wait4` does, and adds what the child used to the outcome.
  pid_t reap(pid_t which, int* status, int options) {
    rusage used{};
    const pid_t reaped = ::wait4(which, status, options, &used);
    for (const timeval& time : {used.ru_utime, used.ru_stime})
      outcome_.cpu_seconds +=
          static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    outcome_.peak_bytes = std::max<std::size_t>(outcome_.peak_bytes, used.ru_maxrss * 1024);
    return reaped;
  }

  void end_all() {
    ::kill(-pid_, SIGKILL);
    ::kill(pid_, SIGKILL);  // it may have left its own group
    reap(pid_, &outcome_.status, 0);
    // Killing an orphan hands its own children to this process.
    for (pid_t reaped = 0; (reaped = reap(-1, nullptr, WNOHANG)) >= 0;) {
      if (reaped > 0) continue;
      bool any = false;
      for (const Process& orphan : descendants())
        any |= orphan.parent == ::getpid() && ::kill(orphan.id, SIGKILL) == 0 &&
               reap(orphan.id, nullptr, 0) > 0;
      if (!any) return;
    }
  }

  const std::string& output_file_;
  Pipe output_;
  Pipe errors_;
  pid_t pid_ = 0;
  Outcome outcome_;
  Stopwatch clock_;
  double next_look_ = kSecondsBetweenLooks;
  double last_growth_ = 0;  ///< of the peak
  // These are by id, and keep the last figures of those that have ended.
  std::map<pid_t, double> cpu_seconds_;
  std::map<pid_t, double> waiting_seconds_;
};

}  // namespace

void supervise(const Channel& channel, const std::vector<Launch>& programs, const RunRules& rules,
               int input, int output) {
  // No signal but SIGKILL may end it before it has cleaned up, and none for its parent's group.
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::setpgid(0, 0);
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  const Descriptor child_signals(::signalfd(-1, &signals, SFD_CLOEXEC));
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  set_judges_limits();
  RunDirectory directory(rules);
  while (const std::optional<Request> request = channel.receive<Request>()) {
    Run run{programs[request->program], {}, !rules.is_trusted};
    auto step = StartError::Step::directory;
    try {
      if (rules.has_own_directory())
        run.directory = directory.prepare(run.launch.furnishing, input);
      if (!rules.output_file.empty()) run.output_file = run.directory + '/' + rules.output_file;
      step = StartError::Step::program;
      Outcome outcome =
          Execution(run, input).watch(*request, output, child_signals.get(), channel.fd());
      step = StartError::Step::directory;
      if (!rules.output_file.empty())
        outcome.output_file = directory.take_output(output, request->output_bytes);
      outcome.written.assign(directory.written_files());
      channel.send(outcome);
    } catch (const FileError& error) {
      channel.send(Outcome{.start_error = {step, error.code()}});
    }
  }
}

}  // namespace gridbfs::batch
