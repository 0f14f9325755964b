// batch/sandbox runs untrusted programs in child processes, with resource limits and in a sandbox.
//
// This header has the sandbox itself, which uses Landlock and seccomp and needs no privilege.
// docs/testing.md tells users what it guards against, and what it does not.
#pragma once

namespace gridbfs::batch {

/// After this call, the process and its descendants can change files only below the working
/// directory, and can open no socket. The process must be single-threaded. Returns 0, or the errno
/// of the step that failed; the process must then run nothing.
int enter_sandbox();

}  // namespace gridbfs::batch
