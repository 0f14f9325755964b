// Two hardware threads share one core, and the other one may belong to another virtual machine.
// While that one is busy, this one gets fewer of the core's instructions in each cycle. No clock
// shows it, and it can last for a whole run. It also changes ratios: a kernel that keeps the core
// full becomes twice as slow, and one that mostly waits for its branches loses far less.
#pragma once

#include <vector>

namespace gridbfs::batch::compare {

/// Returns the seconds of a loop that keeps the core full. It takes about a microsecond, so even
/// on a shared core it runs undisturbed now and then.
double time_probe();

/// Returns how many times slower the probe has often run than at its best. That is near 1 on a core
/// that the thread has to itself.
double slowdown_of(const std::vector<double>& probe_seconds);

/// From this slowdown on, the output says that the core was shared.
inline constexpr double kSharedCore = 1.25;

/// Returns by about which share a ratio may differ from that of another run.
double drift_at(double slowdown);

}  // namespace gridbfs::batch::compare
