#include "batch/system/machine.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using CpuQuota = ShellFixture;

TEST_F(CpuQuota, CgroupV2UsesTightestAncestorRoundedUp) {
  write("proc/self/cgroup", "0::/pod/job\n");
  write("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
  EXPECT_EQ(batch::cgroup_cpu_quota("."), std::nullopt);
  write("sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
  write("sys/fs/cgroup/cpu.max", "800000 100000\n");
  EXPECT_EQ(batch::cgroup_cpu_quota("."), 3);
}

TEST_F(CpuQuota, CgroupV1InContainerUsesMountRoot) {
  write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(batch::cgroup_cpu_quota("."), std::nullopt);
  write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(batch::cgroup_cpu_quota("."), 1);
}

}  // namespace
}  // namespace gridbfs::test
