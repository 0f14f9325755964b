#include "batch/system/machine.hpp"

#include <algorithm>
#include <fstream>
#include <thread>

#include <fmt/format.h>
#include <sched.h>
#include <sys/resource.h>

namespace gridbfs::batch {
namespace {

/// Version 2 keeps "quota period" in one file, and version 1 has two. Neither is a positive number
/// where there is no limit.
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
std::size_t most_open_files() { return soft_limit(RLIMIT_NOFILE); }

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  std::string family;
  std::string model;
  for (std::string line; std::getline(info, line);) {
    const std::string value = line.substr(std::min(line.find(':') + 2, line.size()));
    if (line.starts_with("cpu family")) family = value;
    if (line.starts_with("model\t")) model = value;
    // A virtual machine's name for its CPU may say little.
    if (line.starts_with("model name"))
      return fmt::format("{} (family {}, model {})", value, family, model);
  }
  return "an unnamed CPU";
}

double cpu_seconds(clockid_t clock) {
  timespec time{};
  ::clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace gridbfs::batch
