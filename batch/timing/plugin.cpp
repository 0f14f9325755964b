#include "batch/timing/plugin.hpp"

#include <filesystem>

#include <dlfcn.h>

#include "batch/sandbox/subprocess.hpp"
#include "batch/system/file_names.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/source.hpp"
#include "gridbfs/kernel.h"

namespace gridbfs::batch::compare {
namespace {

/// A kernel is a plain function pointer, so the entry points of the loaded plugin are global.
struct {
  decltype(&gridbfs_shark) shark;
  decltype(&gridbfs_shark_many) shark_many;
  decltype(&gridbfs_shark_max_n) shark_max_n;
  decltype(&gridbfs_tiles) tiles;
  decltype(&gridbfs_tiles_max_n) tiles_max_n;
  CallRecord* record;
} current_plugin;

void load_library(const std::string& path) {
  // Without a slash, the name would be looked for among the system's libraries.
  const std::string explicit_path = path.find('/') == std::string::npos ? "./" + path : path;
  void* const library = ::dlopen(explicit_path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw std::runtime_error(::dlerror());
  const auto find = [&]<class Function>(Function*& function, const char* name) {
    function = reinterpret_cast<Function*>(::dlsym(library, name));
  };
  find(current_plugin.shark, "gridbfs_shark");
  find(current_plugin.shark_many, "gridbfs_shark_many");
  find(current_plugin.shark_max_n, "gridbfs_shark_max_n");
  find(current_plugin.tiles, "gridbfs_tiles");
  find(current_plugin.tiles_max_n, "gridbfs_tiles_max_n");
}

void record_call(core::Grid first, std::size_t cases) {
  constexpr auto kRelaxed = std::memory_order_relaxed;
  current_plugin.record->calls.store(current_plugin.record->calls.load(kRelaxed) + 1, kRelaxed);
  current_plugin.record->values.store(first.values.data(), kRelaxed);
  current_plugin.record->cases.store(cases, kRelaxed);
}

void solve_shark(const core::Job& job) {
  for (std::size_t k = 0; k < job.grids.size(); ++k) {
    record_call(job.grids[k], 1);
    job.answers.set(k, current_plugin.shark(job.grids[k].n, job.grids[k].values.data()));
  }
}

void solve_shark_many(const core::Job& job) {
  const std::size_t count = job.grids.size();
  auto* const sizes = job.scratch[0].reserve<int>(count);
  auto* const cells = job.scratch[1].reserve<const std::uint8_t*>(count);
  auto* const seconds = job.scratch[2].reserve<std::int64_t>(count);
  for (std::size_t k = 0; k < count; ++k) {
    sizes[k] = job.grids[k].n;
    cells[k] = job.grids[k].values.data();
    seconds[k] = -1;
  }
  record_call(job.grids.front(), count);
  current_plugin.shark_many(count, sizes, cells, seconds);
  for (std::size_t k = 0; k < count; ++k) job.answers.set(k, seconds[k]);
}

void solve_tiles(const core::Job& job) {
  for (std::size_t k = 0; k < job.grids.size(); ++k) {
    const core::Grid grid = job.grids[k];
    const std::size_t tiles = grid.values.size() / 2;
    record_call(grid, 1);
    const std::uint32_t length =
        current_plugin.tiles(grid.n, grid.values.data(), job.answers.reserve_path(tiles));
    if (length >= 1 && length <= tiles) {
      job.answers.set_path(k, length);
    } else {
      job.answers.set(k, length);
    }
  }
}

core::Kernel kernel_of(const core::Puzzle& puzzle) {
  const auto kernel = [&](core::Solve* solve, int (*max_n)()) -> core::Kernel {
    const int limit = puzzle.syntax.max_n;
    return {.max_n = max_n != nullptr ? std::clamp(max_n(), 1, limit) : limit,
            .builds = core::scalar(solve)};
  };
  if (puzzle.name == "tiles")
    return current_plugin.tiles != nullptr ? kernel(solve_tiles, current_plugin.tiles_max_n)
                                           : core::Kernel{};
  if (current_plugin.shark_many != nullptr)
    return kernel(solve_shark_many, current_plugin.shark_max_n);
  return current_plugin.shark != nullptr ? kernel(solve_shark, current_plugin.shark_max_n)
                                         : core::Kernel{};
}

constexpr std::string_view kWhatAPluginIs =
    "A plugin is a function, gridbfs_shark or gridbfs_tiles, in a shared library; see "
    "\"Porting a contest solution\" in the manual's compare.md";

std::string bytes_of(const std::string& path) {
  FileSource file(path);
  return read_all(file, std::size_t{64} << 20);
}

/// A mangled C++ name has its length before it.
std::string why_no_function(const std::string& path) {
  const std::string bytes = bytes_of(path);
  if (bytes.find("13gridbfs_shark") == bytes.npos && bytes.find("13gridbfs_tiles") == bytes.npos)
    return fmt::format("it has neither gridbfs_shark nor gridbfs_tiles. {}", kWhatAPluginIs);
  return "its function has a C++ name, without extern \"C\"; include <gridbfs/kernel.h>, and give "
         "the function exactly the types that it declares";
}

struct Inspection {
  Plugin::Capabilities capabilities;
  int unused;  ///< explicit padding, so that no uninitialized bytes are sent
  FixedString<1000> error;
};

Inspection inspect(const std::string& path) {
  Inspection found{};
  try {
    load_library(path);
    for (const core::Puzzle& puzzle : core::puzzles())
      found.capabilities.max_n.at(index_of(puzzle)) = kernel_of(puzzle).max_n;
    found.capabilities.many_at_once = current_plugin.shark_many != nullptr ? 1 : 0;
    if (std::ranges::max(found.capabilities.max_n) == 0) found.error.assign(why_no_function(path));
  } catch (const std::runtime_error& error) {
    found.error.assign(error.what());
  }
  return found;
}

Inspection inspect_in_subprocess(const std::string& path, double timeout) {
  Subprocess subprocess([&](const Channel& channel) {
    prepare_for_user_code();
    channel.send(inspect(path));
  });
  const Stopwatch watch;
  const auto timed_out = [&] { return watch.seconds() > timeout; };
  const auto reply = subprocess.channel().receive<Inspection>(
      [&] { return timed_out() || subprocess.has_exited(); });
  const int status = subprocess.kill();
  Inspection failed{};
  failed.error.assign(timed_out() ? "it hangs" : "it crashes: " + describe_wait_status(status));
  return reply.value_or(failed);
}

/// The loader's own messages for these files, such as "invalid ELF header", help nobody.
void require_shared_library(const std::string& path) {
  if (!std::filesystem::is_regular_file(path)) return;
  const std::string bytes = bytes_of(path);
  const bool is_c = iends_with(path, ".c");
  const bool is_source = is_c || iends_with_any(path, {".cpp", ".cc", ".cxx"});
  if (is_source && bytes.find("gridbfs_") != bytes.npos) {
    throw RunError(
        "cannot load the plugin {0}: it is source code; build it with '{1} -O2 -g -shared -fPIC "
        "-Wl,-Bsymbolic {0} -o {2}.so', and give --plugin {2}.so",
        path, is_c ? "cc" : "c++", stem_of(path));
  }
  if (!bytes.starts_with("\177ELF") || bytes.find("__libc_start_main") != bytes.npos) {
    throw RunError("cannot load the plugin {}: it is {}. {}", path,
                   bytes.starts_with("\177ELF") ? "a program" : "not a shared library",
                   kWhatAPluginIs);
  }
}

}  // namespace

std::vector<Plugin> find_plugins(const std::vector<std::string>& paths, double timeout,
                                 bool isolate) {
  const auto stem = [](const std::string& path) {
    return std::filesystem::path(path).stem().string();
  };
  std::vector<std::string> taken = core::kernel_names(core::puzzles());
  std::vector<Plugin> plugins;
  for (const std::string& path : paths) {
    require_shared_library(path);
    std::string name = stem(path);
    if (std::ranges::count(paths, name, stem) > 1)
      name = std::filesystem::path(path).replace_extension();
    if (contains(taken, name)) name = path;
    while (contains(taken, name)) name += '+';
    const Inspection found = isolate ? inspect_in_subprocess(path, timeout) : inspect(path);
    if (!found.error.view().empty())
      throw RunError("cannot load the plugin {}: {}", path, found.error.view());
    plugins.push_back({taken.emplace_back(name), path, found.capabilities, timeout});
  }
  return plugins;
}

core::Kernel load_kernel(const Plugin& plugin, const core::Puzzle& puzzle, CallRecord& record) {
  load_library(plugin.path);
  current_plugin.record = &record;
  core::Kernel kernel = kernel_of(puzzle);
  kernel.name = plugin.name;
  return kernel;
}

const void* code_of_plugin() {
  if (current_plugin.tiles != nullptr) return reinterpret_cast<const void*>(current_plugin.tiles);
  if (current_plugin.shark != nullptr) return reinterpret_cast<const void*>(current_plugin.shark);
  return reinterpret_cast<const void*>(current_plugin.shark_many);
}

}  // namespace gridbfs::batch::compare
