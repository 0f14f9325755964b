// landlock(7) and seccomp(2) describe the access rights and the ABI versions.
#include "batch/sandbox/sandbox.hpp"

#include <cerrno>
#include <vector>

#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/landlock.h>
#include <linux/seccomp.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "batch/system/file.hpp"

namespace gridbfs::batch {
namespace {

// The kernel headers of the oldest supported systems lack these definitions.
constexpr std::uint64_t kRefer = 1 << 13;       // since Landlock's version 2
constexpr std::uint64_t kTruncate = 1 << 14;    // since version 3
constexpr std::uint64_t kScopeSignal = 1 << 1;  // since version 6
struct Ruleset {
  std::uint64_t handled_access_fs;
  std::uint64_t handled_access_net;
  std::uint64_t scoped;
};

bool allow_below(const char* path, std::uint64_t rights, const Descriptor& ruleset) {
  const Descriptor parent(::open(path, O_PATH | O_CLOEXEC));
  const landlock_path_beneath_attr rule{rights, parent.get()};
  return parent &&
         ::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

/// A right that the ruleset handles is denied wherever no rule allows it. Reading and executing are
/// not handled. Landlock also keeps a process from looking into those outside, as through
/// /proc/PID/environ.
bool restrict_files(long version) {
  const std::uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | (version >= 3 ? kTruncate : 0);
  const std::uint64_t changing = writing | (version >= 2 ? kRefer : 0) |
                                 LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                                 LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG |
                                 LANDLOCK_ACCESS_FS_MAKE_FIFO | LANDLOCK_ACCESS_FS_MAKE_SYM;
  const std::uint64_t devices =
      LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK | LANDLOCK_ACCESS_FS_MAKE_SOCK;
  const Ruleset wanted{changing | devices, 0, version >= 6 ? kScopeSignal : 0};
  const Descriptor ruleset(
      static_cast<int>(::syscall(SYS_landlock_create_ruleset, &wanted, sizeof wanted, 0)));
  return ruleset && allow_below(".", changing, ruleset) &&
         allow_below("/dev/null", writing, ruleset) &&
         ::syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0;
}

/// Root keeps only the capabilities to read and execute any file. Others could bypass the sandbox.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> sets{};
  if (::syscall(SYS_capget, &header, sets.data()) != 0) return false;
  const std::uint32_t kept =
      sets[0].permitted & (CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_DAC_READ_SEARCH));
  sets = {{{kept, kept, 0}, {}}};
  return ::syscall(SYS_capset, &header, sets.data()) == 0;
}

/// A seccomp-BPF program. Its rules are tried in order, and a system call that matches none is
/// allowed.
class SeccompFilter {
 public:
  SeccompFilter() {
#if defined(__x86_64__)
    constexpr std::uint32_t kOwnArchitecture = AUDIT_ARCH_X86_64;
#else
    constexpr std::uint32_t kOwnArchitecture = AUDIT_ARCH_AARCH64;
#endif
    // System calls of another architecture have other numbers. Calls from fchmodat2 on are newer
    // than these rules, and get ENOSYS, for which C libraries have fallbacks.
    constexpr std::uint32_t kFirstNewCall = 452;
    load(offsetof(seccomp_data, arch));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, kOwnArchitecture, 1, 0));
    code_.push_back(BPF_STMT(BPF_RET, SECCOMP_RET_KILL_PROCESS));
    load(offsetof(seccomp_data, nr));
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JGE, kFirstNewCall, 0, 1));
    code_.push_back(BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS));
  }

  void deny(std::initializer_list<std::uint32_t> calls, std::uint32_t error = EPERM) {
    for (const std::uint32_t call : calls) {
      code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 1));
      code_.push_back(BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | error));
    }
  }

  /// Selects the masked low 32 bits of an argument, or with `is_high` the high 32 bits.
  struct Bits {
    std::size_t argument;
    std::uint32_t mask = ~0U;
    bool is_high = false;
  };

  /// Denies the call unless those bits have one of the values.
  void deny_unless(std::uint32_t call, Bits bits, std::initializer_list<std::uint32_t> values,
                   std::uint32_t error = EPERM) {
    auto left = static_cast<std::uint8_t>(values.size());
    code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, static_cast<std::uint8_t>(left + 4)));
    load(offsetof(seccomp_data, args) + 8 * bits.argument + (bits.is_high ? 4 : 0));
    code_.push_back(BPF_STMT(BPF_ALU | BPF_AND, bits.mask));
    for (const std::uint32_t value : values) {
      code_.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ, value, left, 0));
      --left;
    }
    code_.push_back(BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | error));
    load(offsetof(seccomp_data, nr));
  }

  void deny_unless_null(std::uint32_t call, std::size_t argument) {
    deny_unless(call, {argument}, {0});
    deny_unless(call, {.argument = argument, .is_high = true}, {0});
  }

  bool install() {
    code_.push_back(BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW));
    const sock_fprog program{static_cast<unsigned short>(code_.size()), code_.data()};
    return ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  }

 private:
  void load(std::size_t offset) {
    code_.push_back(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset)));
  }

  std::vector<sock_filter> code_;
};

/// Denies what Landlock does not cover. A seccomp filter cannot see paths, so it also applies in
/// the program's own directory.
bool restrict_system_calls(long landlock_version) {
  SeccompFilter filter;
  // A connected pair of sockets is only a pipe, and Java and Node need one. io_uring could make any
  // socket, and openat2 hides its flags.
  filter.deny({SYS_socket}, EACCES);
  filter.deny_unless(SYS_socketpair, {1, 0xF}, {SOCK_STREAM, SOCK_SEQPACKET});
  filter.deny({SYS_io_uring_setup, SYS_openat2}, ENOSYS);

  // These calls change a file's metadata without writing to it.
  filter.deny({SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr,
               SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr});
  // `touch` creates its file, moves it to descriptor 0, and sets its time to now. That one call
  // becomes a successful no-op, so that scripts can still use `touch`.
  filter.deny_unless(SYS_utimensat, {0}, {0});
  filter.deny_unless_null(SYS_utimensat, 1);
  filter.deny_unless_null(SYS_utimensat, 2);
  filter.deny({SYS_utimensat}, 0);
  filter.deny_unless(SYS_ioctl, {1}, {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX},
                     ENOTTY);
#if defined(__x86_64__)
  filter.deny({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat});
#endif
  if (landlock_version < 3) {
    // Such a kernel lets any file be truncated, even by opening it for reading with O_TRUNC.
    constexpr std::uint32_t kMask = O_TRUNC | O_ACCMODE;
    const std::initializer_list<std::uint32_t> harmless{O_RDONLY, O_WRONLY, O_RDWR,
                                                        O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC};
    filter.deny({SYS_truncate});
    filter.deny_unless(SYS_openat, {2, kMask}, harmless);
    filter.deny({SYS_open_by_handle_at});
#if defined(__x86_64__)
    filter.deny_unless(SYS_open, {1, kMask}, harmless);
#endif
  }

  // These calls reach the user's keyrings, IPC objects that outlive the run, and other processes'
  // resource limits.
  filter.deny({SYS_keyctl, SYS_add_key, SYS_request_key, SYS_shmget, SYS_shmat, SYS_shmctl,
               SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop,
               SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink});
  filter.deny_unless(SYS_prlimit64, {0}, {0});
  return filter.install();
}

/// A descriptor inherited from the parent process would keep its access rights.
bool close_inherited_files_on_exec() {
  constexpr unsigned kCloseOnExec = 1U << 2;
  return ::syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, kCloseOnExec) == 0;
}

}  // namespace

int enter_sandbox() {
  const long version =
      ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  const bool is_sandboxed = version >= 1 && ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                            close_inherited_files_on_exec() && drop_capabilities() &&
                            restrict_files(version) && restrict_system_calls(version);
  return is_sandboxed ? 0 : errno;
}

}  // namespace gridbfs::batch
