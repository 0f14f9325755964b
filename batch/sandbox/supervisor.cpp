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

  /// Returns the available bytes, which are valid until the next call for any pipe. Closes the pipe
  /// at end of file.
  std::string_view take() {
    static std::array<char, std::size_t{64} * 1024> chunk;
    const ssize_t size = ::read(from.get(), chunk.data(), chunk.size());
    if (size == 0) from.close();
    return {chunk.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
  }

  Descriptor from;
  Descriptor to;
};

/// Returns the line of standard error that names the cause of a crash: the last line that mentions
/// an error and is not part of an indented stack trace, or else the last line with words.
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

/// One run: the program and its working directory.
struct Run {
  const Launch& launch;
  std::string directory;  ///< empty for the user's working directory
  bool is_sandboxed;
  std::string output_file{};  ///< its path, if any; standard output is then discarded
};

/// Sets up a forked child, and executes the program. Returns only on failure.
StartError exec_program(const Run& run, std::array<int, 3> standard_files) {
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
  if (const int code = run.is_sandboxed ? enter_sandbox() : 0)
    return {StartError::Step::sandbox, code};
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
      const StartError error = exec_program(run, {input, output_.to.get(), errors_.to.get()});
      ::_exit(::write(failure.to.get(), &error, sizeof error) < 0 ? 126 : 127);
    }
    for (Pipe* pipe : {&failure, &output_, &errors_}) pipe->to.close();
    failure.take().copy(reinterpret_cast<char*>(&outcome_.start_error), sizeof(StartError));
  }

  /// End of file on the pipes does not mean that the program has exited: it may close them early,
  /// or leave them open in a child of its own. `child_signals` wakes this loop when a child exits.
  Outcome watch(const Request& request, int output, int child_signals, int channel) {
    constexpr int kMillisecondsToWait = 10;
    constexpr std::size_t kKeptErrors = 200'000;  // Java's longest stack trace fits.
    std::string errors;
    std::size_t printed = 0;
    for (bool ended = false; outcome_.end == End::exited;) {
      std::array<pollfd, 4> events{{{output_.from.get(), POLLIN, 0},
                                    {errors_.from.get(), POLLIN, 0},
                                    {child_signals, POLLIN, 0},
                                    {channel, POLLIN, 0}}};
      ::poll(events.data(), events.size(), ended ? 0 : kMillisecondsToWait);
      if (events[0].revents != 0) {
        std::string_view chunk = output_.take();
        if (!output_file_.empty()) chunk = {};
        printed += chunk.size();
        if (printed > request.output_bytes ||
            ::write(output, chunk.data(), chunk.size()) != std::ssize(chunk))
          outcome_.end = End::too_much_output;
      }
      if (events[1].revents != 0) errors += errors_.take();
      if (errors.size() > 2 * kKeptErrors) errors.erase(0, errors.size() - kKeptErrors);
      if (ended && events[0].revents == 0) break;
      signalfd_siginfo unused{};
      if (events[2].revents != 0 && ::read(child_signals, &unused, sizeof unused) > 0)
        ended = has_ended(pid_);
      if (!ended && clock_.seconds() >= next_sample_) sample_usage(request);
      if (events[3].revents != 0) outcome_.end = End::stopped;
    }
    kill_all();
    outcome_.cause.assign(cause_in(errors));
    outcome_.errors.assign(errors.substr(errors.size() - std::min(errors.size(), Outcome::kShown)));
    // The children of a program that ignores SIGCHLD are never reaped, so only sampling saw them.
    outcome_.cpu_seconds = std::max(outcome_.cpu_seconds, total(cpu_seconds_));
    if (outcome_.end != End::too_much_output) check_limits(request, outcome_.cpu_seconds);
    return outcome_;
  }

 private:
  static constexpr double kSecondsBetweenSamples = 0.02;
  static constexpr double kGraceFactor = 8;  ///< multiplies the time limits while memory fills

  /// Samples what the program's processes have used so far. This reads /proc for every process on
  /// the machine, so the interval grows with their number.
  void sample_usage(const Request& request) {
    const double start = cpu_seconds();
    const std::size_t peak_before = outcome_.peak_bytes;
    for (const Process& process : descendants()) {
      cpu_seconds_[process.id] = process.cpu_seconds;
      outcome_.peak_bytes = std::max(outcome_.peak_bytes, process.resident_bytes);
      for (const auto& [thread, seconds] : run_queue_seconds(process.id))
        waiting_seconds_[thread] = seconds;
    }
    if (outcome_.peak_bytes > peak_before) last_growth_ = clock_.seconds();
    const double grace_factor = is_filling_memory(request) ? kGraceFactor : 1;
    if (clock_.seconds() - total(waiting_seconds_) > grace_factor * request.wall_seconds)
      outcome_.end = End::out_of_wall_time;
    check_limits(request, total(cpu_seconds_) / grace_factor);
    if (struct stat status{}; ::lstat(output_file_.c_str(), &status) == 0 &&
                              std::cmp_greater(status.st_size, request.output_bytes))
      outcome_.end = End::too_much_output;
    next_sample_ =
        clock_.seconds() + std::max(kSecondsBetweenSamples, 10 * (cpu_seconds() - start));
  }

  /// Filling gigabytes can take longer than the time limit. A program that is heading for the
  /// memory limit gets extra time, so that the verdict names the true cause. It fails either way.
  [[nodiscard]] bool is_filling_memory(const Request& request) const {
    constexpr double kSecondsWithoutGrowth = 0.25;
    return outcome_.peak_bytes > request.memory_bytes / 16 &&
           clock_.seconds() - last_growth_ < kSecondsWithoutGrowth;
  }

  void check_limits(const Request& request, double seconds) {
    if (seconds > request.cpu_seconds) outcome_.end = End::out_of_cpu;
    if (outcome_.peak_bytes > request.memory_bytes) outcome_.end = End::out_of_memory;
  }

  /// Calls `wait4`, and adds the child's resource usage to the outcome.
  pid_t reap(pid_t which, int* status, int options) {
    rusage used{};
    const pid_t reaped = ::wait4(which, status, options, &used);
    outcome_.cpu_seconds += cpu_seconds_in(used);
    outcome_.peak_bytes = std::max<std::size_t>(outcome_.peak_bytes, used.ru_maxrss * 1024);
    return reaped;
  }

  void kill_all() {
    ::kill(-pid_, SIGKILL);
    ::kill(pid_, SIGKILL);  // it may have left its own group
    reap(pid_, &outcome_.status, 0);
    // Killing an orphan reparents its children to this process, the subreaper.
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
  double next_sample_ = kSecondsBetweenSamples;
  double last_growth_ = 0;  ///< of the peak
  // By process or thread id. Those that have exited keep their last sample.
  std::map<pid_t, double> cpu_seconds_;
  std::map<pid_t, double> waiting_seconds_;
};

}  // namespace

void supervise(const Channel& channel, const std::vector<Launch>& programs, const RunOptions& rules,
               int input, int output) {
  // Only SIGKILL may end the supervisor before it has cleaned up. It also leaves its parent's
  // process group, to escape the signals sent there.
  sigset_t signals;
  ::sigfillset(&signals);
  ::sigprocmask(SIG_SETMASK, &signals, nullptr);
  ::setpgid(0, 0);
  ::sigemptyset(&signals);
  ::sigaddset(&signals, SIGCHLD);
  const Descriptor child_signals(::signalfd(-1, &signals, SFD_CLOEXEC));
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  set_judge_limits();
  RunDirectory directory(rules);
  while (const std::optional<Request> request = channel.receive<Request>()) {
    Run run{programs[request->program], {}, !rules.is_trusted};
    auto step = StartError::Step::directory;
    try {
      if (rules.has_own_directory())
        run.directory = directory.prepare(run.launch.initial_files, input);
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
