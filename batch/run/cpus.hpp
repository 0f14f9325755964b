// What the system lets the process use.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace gridbfs::batch {

/// The CPUs that the process may use: its affinity mask, cut down to a container's quota. oneTBB
/// 2021.8 knows only the first.
int usable_cpus();

/// The tightest CPU quota on the process's cgroup and its ancestors, in whole CPUs rounded up.
/// `root` stands before every system path.
std::optional<int> cgroup_cpu_quota(const std::string& root = {});

/// The bytes of address space that the process may use, as `ulimit -v` sets them, or the most.
std::size_t address_space();

}  // namespace gridbfs::batch
