// Resource limits, the resource usage of other processes, and clocks.
#pragma once

#include <chrono>
#include <cstddef>
#include <ctime>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <sched.h>
#include <sys/resource.h>
#include <sys/types.h>

namespace gridbfs::batch {

/// Returns the number of CPUs that the process may use: its affinity mask, capped by a container's
/// cgroup quota. oneTBB 2021.8 considers only the mask.
int usable_cpus();

/// Returns the tightest CPU quota on the process's cgroup and its ancestors, in whole CPUs rounded
/// up. `root` is prepended to every system path.
std::optional<int> cgroup_cpu_quota(const std::string& root = {});

/// The soft limits that `ulimit -v` and `ulimit -n` set, or the largest number if unlimited.
std::size_t address_space();
std::size_t max_open_files();

/// Returns the memory that a run may use for its cases: 512 MB, or half of the address space limit
/// if that is less.
std::size_t memory_budget();

/// Returns the CPU's name, for a figure's caption.
std::string cpu_name();

/// Returns the CPU time that a clock has counted; by default that of the calling thread.
double cpu_seconds(clockid_t clock = CLOCK_THREAD_CPUTIME_ID);
/// Returns the CPU time of another process, or 0 if it is gone.
double cpu_seconds_of(pid_t process);
/// Returns the sum of user and system time.
double cpu_seconds_in(const rusage& usage);
/// Returns the CPU time of the children that this process has waited for.
double cpu_seconds_of_reaped();

/// Pins this thread, and the processes that it starts meanwhile, to its current CPU.
class CpuPin {
 public:
  CpuPin();
  CpuPin(const CpuPin&) = delete;
  ~CpuPin();

 private:
  cpu_set_t allowed_{};
};

struct Process {
  pid_t id = 0;
  pid_t parent = 0;
  double cpu_seconds = 0;  ///< of its own threads
  std::size_t resident_bytes = 0;
  double reaped_seconds = 0;  ///< of the children that it has waited for
};

/// Returns the children of this process, their children, and so on.
std::vector<Process> descendants();

/// Returns the run-queue delay of each thread of a process: how long it has waited for a CPU.
std::map<pid_t, double> run_queue_seconds(pid_t process);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace gridbfs::batch
