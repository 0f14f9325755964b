// What the kernel keeps a judged program from doing. It needs no privilege. docs/testing.md tells
// users what that guards against, and what it does not.
#pragma once

namespace gridbfs::batch {

/// From now on this process and all that it starts can change files only below the working
/// directory, and can open no socket. It must have one thread. Returns 0, or the errno with which
/// the kernel has refused; the process must then run nothing.
int confine_to_working_directory();

}  // namespace gridbfs::batch
