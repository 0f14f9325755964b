#include "bench/dataset.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/system/machine.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

/// Returns the program to time. against.sh overrides it with another commit's build.
std::string timed_program() {
  const char* const other = std::getenv("GRIDBFS_BENCH_PROGRAM");
  return other != nullptr ? other : GRIDBFS_PROGRAM;
}

}  // namespace

Dataset::Dataset(DatasetSpec spec)
    : spec_(std::move(spec)), source_(manifest_entry(spec_.source)) {}

Dataset::~Dataset() {
  std::error_code ignored;
  if (!root_.empty()) std::filesystem::remove_all(root_, ignored);
}

Dataset::Command Dataset::solve_command(int threads) {
  const std::string count = std::to_string(threads);
  const Task task = spec_.task;
  make();
  Command command{timed_program(), task == Task::validate ? "validate" : "batch",
                  spec_.layout == Layout::pipe ? "-" : input(), "--threads", count};
  if (spec_.layout == Layout::pipe)
    command.insert(command.begin(), {"sh", "-c", R"(cat "$0/0.in" | "$@")", directory()});
  if (task == Task::fields) command.insert(command.end(), {"--fields", "values,route"});
  if (task == Task::check) command.emplace_back("--check");
  if (task == Task::out) command.insert(command.end(), {"--out", out()});
  return command;
}

Dataset::Command Dataset::read_only_command(int threads) {
  make();
  Command command{GRIDBFS_READ_ONLY, directory(), std::to_string(threads)};
  if (spec_.task == Task::out) command.push_back(out());
  return command;
}

Dataset::Command Dataset::extract_first_command(int threads) {
  make();
  const std::string extract =
      spec_.archive == ".zip" ? R"(unzip -q "$0" -d "$1")" : R"(tar -xf "$0" -C "$1")";
  const std::string script = extract + R"( && "$2" batch "$1" --threads "$3")";
  return {"sh", "-c", script, input(), out(), timed_program(), std::to_string(threads)};
}

void Dataset::reset() const {
  if (spec_.task == Task::out || !spec_.archive.empty()) {
    std::filesystem::remove_all(out());
    std::filesystem::create_directory(out());
  }
  if (spec_.task != Task::cold) return;
  for (const auto& entry : std::filesystem::directory_iterator(directory())) {
    const batch::Descriptor file(::open(entry.path().c_str(), O_RDONLY));
    ::posix_fadvise(file.get(), 0, 0, POSIX_FADV_DONTNEED);
  }
}

std::string Dataset::generated_directory() {
  make();
  return directory();
}

void Dataset::make() {
  if (!root_.empty()) return;
  root_ = std::filesystem::temp_directory_path() / "gridbfs-bench-XXXXXX";
  if (::mkdtemp(root_.data()) == nullptr) fail("cannot make " + root_);
  std::filesystem::create_directory(directory());
  for (std::size_t k = 0; k < cases(); ++k) write_case(k);
  if (spec_.task == Task::check || spec_.task == Task::out) {
    run_batch({.paths = {directory()}, .out = directory()}, [](const Row& /*row*/) {});
  }
  if (!spec_.archive.empty()) create_archive();
  ::sync();  // Otherwise the disk would be busy during the timing.
  if (answers("auto") != answers(source_.puzzle->name == "shark" ? "epoch" : "tile-graph"))
    fail("the batch gives wrong answers");
}

void Dataset::write_case(std::size_t k) const {
  const std::size_t per_family = cases() / source_.families.size();
  const core::Family& family = *source_.families[k / per_family];
  const std::size_t index = k % per_family;
  std::string file = directory() + "/0.in";
  if (spec_.layout == Layout::flat) {  // These are the names that `gridbfs gen` gives.
    file = fmt::format("{}/{}-{}-n{}-s{}-{}.in", directory(), source_.puzzle->name, family.name,
                       source_.n, source_.seed, index + 1);
  } else if (spec_.layout == Layout::tree) {
    std::filesystem::create_directory(fmt::format("{}/{}", directory(), k));
    file = fmt::format("{}/{}/input.txt", directory(), k);
  }
  const core::OwnedGrid grid = core::generate(family, source_.n, source_.seed, index);
  std::ofstream(file, std::ios::app) << text_of(*source_.puzzle, grid.view(), *spec_.form);
}

void Dataset::create_archive() const {
  const char* const script = spec_.archive == ".zip" ? R"(cd "$0" && zip -qr "$1" cases)"
                                                     : R"(cd "$0" && tar -caf "$1" cases)";
  run_quietly({"sh", "-c", script, root_, input()});
}

std::vector<std::int64_t> Dataset::answers(std::string_view kernel) const {
  std::vector<std::int64_t> all;
  run_batch({.paths = {input()}, .kernel = std::string(kernel)}, [&](const Row& row) {
    if (row.failed) fail(row.message);
    all.push_back(row.answer.value_or(0));
  });
  if (all.size() != cases()) fail("the batch lost some cases");
  return all;
}

void run_quietly(Dataset::Command command, const std::string& output) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t k = 0; k < command.size(); ++k) arguments[k] = command[k].data();
  posix_spawn_file_actions_t quiet;
  ::posix_spawn_file_actions_init(&quiet);
  ::posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  ::posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t pid = 0;
  int status = 1;
  if (::posix_spawnp(&pid, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0) {
    ::waitpid(pid, &status, 0);
  }
  ::posix_spawn_file_actions_destroy(&quiet);
  if (status != 0) fail(command.front() + " failed");
}

}  // namespace gridbfs::bench
