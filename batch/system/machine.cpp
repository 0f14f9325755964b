#include "batch/system/machine.hpp"

#include <fstream>
#include <iterator>
#include <sstream>
#include <thread>

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include "batch/system/file.hpp"

namespace gridbfs::batch {
namespace {

/// cgroup v2 keeps "quota period" in one file, and v1 in two. Without a limit, the quota is not a
/// positive number.
std::optional<int> quota_in(const std::string& directory, bool unified) {
  long long quota = 0;
  long long period = 0;
  if (unified) {
    std::ifstream(directory + "/cpu.max") >> quota >> period;
  } else {
    std::ifstream(directory + "/cpu.cfs_quota_us") >> quota;
    if (quota > 0) std::ifstream(directory + "/cpu.cfs_period_us") >> period;
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>(std::min((quota + period - 1) / period, 1LL << 20));
}

std::size_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  ::getrlimit(resource, &limit);
  return limit.rlim_cur;
}

/// Calls `visit(id, path)` for each process or thread in a directory of /proc.
void for_each_id(const std::string& prefix, auto visit) {
  list_directory(prefix, [&](std::string_view name, unsigned char /*type*/, off_t /*next*/) {
    const std::string id(name);
    if (id.find_first_not_of("0123456789") == std::string::npos) visit(std::stoi(id), prefix + id);
    return true;
  });
}

}  // namespace

std::optional<int> cgroup_cpu_quota(const std::string& root) {
  std::optional<int> tightest;
  std::ifstream groups(root + "/proc/self/cgroup");
  std::string hierarchy;
  std::string controllers;
  std::string path;
  while (std::getline(groups, hierarchy, ':') && std::getline(groups, controllers, ':') &&
         std::getline(groups, path)) {
    const bool unified = controllers.empty();
    if (!unified && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    // In a container the mount is the group itself, so the walk must go all the way up.
    for (;; path.erase(path.rfind('/'))) {
      if (const std::optional<int> quota = quota_in(mount + path, unified)) {
        tightest = std::min(*quota, tightest.value_or(*quota));
      }
      if (path.find('/') == std::string::npos || path == "/") break;
    }
  }
  return tightest;
}

int usable_cpus() {
  cpu_set_t allowed;
  const int cpus = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
                       ? CPU_COUNT(&allowed)
                       : static_cast<int>(std::thread::hardware_concurrency());
  return std::max(1, std::min(cpus, cgroup_cpu_quota().value_or(cpus)));
}

std::size_t address_space() { return soft_limit(RLIMIT_AS); }
std::size_t max_open_files() { return soft_limit(RLIMIT_NOFILE); }

std::size_t memory_budget() { return std::min(std::size_t{512} << 20, address_space() / 2); }

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  std::string family;
  std::string model;
  for (std::string line; std::getline(info, line);) {
    const std::string value = line.substr(std::min(line.find(':') + 2, line.size()));
    if (line.starts_with("cpu family")) family = value;
    if (line.starts_with("model\t")) model = value;
    // A virtual machine's model name can be generic, so the numbers are added.
    if (line.starts_with("model name"))
      return fmt::format("{} (family {}, model {})", value, family, model);
  }
  return "an unnamed CPU";
}

std::vector<Process> descendants() {
  std::multimap<pid_t, Process> by_parent;
  for_each_id("/proc/", [&](pid_t id, const std::string& path) {
    // The line is "id (name) state parent ...", and the name may hold anything.
    std::string line;
    std::getline(std::ifstream(path + "/stat"), line, '\0');
    std::istringstream after_name(line.substr(line.rfind(')') + 1));
    const std::vector<std::string> fields(std::istream_iterator<std::string>(after_name), {});
    if (fields.size() < 22) return;  // The process has just exited.
    const auto field = [&](int number) { return std::stol(fields[number - 3]); };  // as in proc(5)
    const auto parent = static_cast<pid_t>(field(4));
    const auto seconds = [&](int first) {
      return ratio(field(first) + field(first + 1), ::sysconf(_SC_CLK_TCK));
    };
    by_parent.emplace(parent,
                      Process{id, parent, seconds(14),
                              static_cast<std::size_t>(field(24) * ::getpagesize()), seconds(16)});
  });
  std::vector<Process> found{{::getpid()}};
  for (std::size_t next = 0; next < found.size(); ++next) {
    while (const auto child = by_parent.extract(found[next].id)) found.push_back(child.mapped());
  }
  return {found.begin() + 1, found.end()};
}

std::map<pid_t, double> run_queue_seconds(pid_t process) {
  std::map<pid_t, double> waited;
  for_each_id(fmt::format("/proc/{}/task/", process), [&](pid_t id, const std::string& path) {
    double running_ns = 0;
    double waiting_ns = 0;
    if (std::ifstream(path + "/schedstat") >> running_ns >> waiting_ns)
      waited[id] = 1e-9 * waiting_ns;
  });
  return waited;
}

double cpu_seconds(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

double cpu_seconds_of(pid_t process) {
  clockid_t clock = 0;
  return ::clock_getcpuclockid(process, &clock) == 0 ? cpu_seconds(clock) : 0;
}

double cpu_seconds_in(const rusage& usage) {
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         1e-6 * static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

double cpu_seconds_of_reaped() {
  rusage usage{};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  return cpu_seconds_in(usage);
}

// If sched_getaffinity fails, both masks stay empty, and sched_setaffinity changes nothing.
CpuPin::CpuPin() {
  cpu_set_t only{};
  if (::sched_getaffinity(0, sizeof allowed_, &allowed_) == 0) CPU_SET(::sched_getcpu(), &only);
  ::sched_setaffinity(0, sizeof only, &only);
}

CpuPin::~CpuPin() { ::sched_setaffinity(0, sizeof allowed_, &allowed_); }

}  // namespace gridbfs::batch
