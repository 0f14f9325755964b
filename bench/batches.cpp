// Whole processes: gridbfs beside a program that only reads, or reads and writes, the same files.
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/io/file.hpp"
#include "batch/run/cpus.hpp"
#include "bench/suites.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::bench {
namespace {

enum class Task : std::uint8_t { solve, cold, check, out, validate };

struct Recipe {
  std::string_view name;
  std::string_view puzzle;
  std::size_t first_family;  ///< the families from it on are taken in turn
  std::size_t families;
  std::size_t files;
  std::string_view line_end;
  std::string_view reference;  ///< the kernel that checks the answers
  Task task = Task::solve;
};

// A dataset keeps its families when others are added, so that two commits time the same files.
constexpr auto kRecipes = std::to_array<Recipe>({
    {"shark", "shark", 0, 4, 10'000, "\n", "epoch"},
    {"shark-crlf", "shark", 0, 4, 10'000, "\r\n", "epoch"},
    {"tiles", "tiles", 0, 5, 200, "\n", "tile-graph"},
    {"tiles-crlf", "tiles", 0, 5, 200, "\r\n", "tile-graph"},
    {"tiles-search", "tiles", 2, 6, 200, "\n", "tile-graph"},
    {"shark-cold", "shark", 0, 4, 10'000, "\n", "epoch", Task::cold},
    {"shark-check", "shark", 0, 4, 10'000, "\n", "epoch", Task::check},
    {"shark-out", "shark", 0, 4, 10'000, "\n", "epoch", Task::out},
    {"shark-validate", "shark", 0, 4, 10'000, "\n", "epoch", Task::validate},
    {"tiles-cold", "tiles", 0, 5, 200, "\n", "tile-graph", Task::cold},
    {"tiles-check", "tiles", 0, 5, 200, "\n", "tile-graph", Task::check},
    {"tiles-out", "tiles", 0, 5, 200, "\n", "tile-graph", Task::out},
    {"tiles-validate", "tiles", 0, 5, 200, "\n", "tile-graph", Task::validate},
    {"smoke", "shark", 0, 4, 50, "\n", "epoch"},
});

/// A temporary directory of files at the contest's largest size, made when first asked for.
class Dataset {
 public:
  explicit Dataset(const Recipe& recipe) : recipe_(recipe) {}
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;
  ~Dataset() {
    std::error_code ignored;
    if (path_.empty()) return;
    std::filesystem::remove_all(path_, ignored);
    std::filesystem::remove_all(out(), ignored);
  }

  const std::string& path() {
    if (!path_.empty()) return path_;
    path_ = std::filesystem::temp_directory_path() / "gridbfs-bench-XXXXXX";
    if (::mkdtemp(path_.data()) == nullptr) fail("cannot make " + path_);
    for (std::size_t k = 0; k < recipe_.files; ++k) write_file(k);
    if (recipe_.task == Task::check || recipe_.task == Task::out) {
      run_batch({.paths = {path_}, .out = path_}, [](const Row& /*row*/) {});
    }
    ::sync();  // or the disk would be busy during the timing
    if (answers("auto") != answers(recipe_.reference)) fail("the batch gives wrong answers");
    return path_;
  }

  std::vector<std::string> command(bool gridbfs, int threads) {
    const std::string count = std::to_string(threads);
    const Task task = recipe_.task;
    if (!gridbfs && task == Task::out) return {GRIDBFS_READ_ONLY, path(), count, out()};
    if (!gridbfs) return {GRIDBFS_READ_ONLY, path(), count};
    std::vector<std::string> words{GRIDBFS_PROGRAM, task == Task::validate ? "validate" : "batch",
                                   path(), "--threads", count};
    if (task == Task::check) words.emplace_back("--check");
    if (task == Task::out) words.insert(words.end(), {"--out", out()});
    return words;
  }

  /// Undoes what the last run did.
  void reset() const {
    if (recipe_.task == Task::out) {
      std::filesystem::remove_all(out());
      std::filesystem::create_directory(out());
    }
    if (recipe_.task != Task::cold) return;
    for (const auto& entry : std::filesystem::directory_iterator(path_)) {
      const batch::Descriptor file(::open(entry.path().c_str(), O_RDONLY));
      ::posix_fadvise(file.get(), 0, 0, POSIX_FADV_DONTNEED);
    }
  }

 private:
  [[nodiscard]] std::string out() const { return path_ + "-out"; }

  void write_file(std::size_t k) const {
    const core::Puzzle& puzzle = core::puzzle_named(recipe_.puzzle);
    const core::Family& family = puzzle.families[recipe_.first_family + k % recipe_.families];
    std::string text;
    for (const char c : text::format_input(
             puzzle, core::generate(family, puzzle.syntax.contest_max_n, 1, k).view())) {
      text += c == '\n' ? recipe_.line_end : std::string_view(&c, 1);
    }
    std::ofstream(fmt::format("{}/{}.in", path_, k)) << text;
  }

  [[nodiscard]] std::vector<std::int64_t> answers(std::string_view kernel) const {
    std::vector<std::int64_t> all;
    run_batch({.paths = {path_}, .kernel = std::string(kernel)}, [&](const Row& row) {
      if (row.failed) fail(row.message);
      all.push_back(row.answer.value_or(0));
    });
    return all;
  }

  const Recipe& recipe_;
  std::string path_;
};

void run_quietly(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t k = 0; k < command.size(); ++k) arguments[k] = command[k].data();
  posix_spawn_file_actions_t quiet;
  ::posix_spawn_file_actions_init(&quiet);
  for (const int fd : {STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&quiet, fd, "/dev/null", O_WRONLY, 0);
  }
  pid_t pid = 0;
  int status = 1;
  if (::posix_spawn(&pid, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0) {
    ::waitpid(pid, &status, 0);
  }
  ::posix_spawn_file_actions_destroy(&quiet);
  if (status != 0) fail(command.front() + " failed");
}

}  // namespace

void register_batches() {
  for (const Recipe& recipe : kRecipes) {
    const auto dataset = std::make_shared<Dataset>(recipe);
    for (int threads = recipe.task == Task::solve ? 1 : 2;
         threads <= std::max(batch::usable_cpus(), 2); threads *= 2) {
      for (const bool solving : {false, true}) {
        const auto body = [=, &recipe](benchmark::State& state) {
          const std::vector<std::string> command = dataset->command(solving, threads);
          dataset->reset();
          run_quietly(command);
          for ([[maybe_unused]] auto iteration : state) {
            state.PauseTiming();
            dataset->reset();
            state.ResumeTiming();
            run_quietly(command);
          }
          state.counters["cases"] = static_cast<double>(recipe.files);
        };
        const std::string name =
            fmt::format("batch/{}/{}/{}", recipe.name, threads, solving ? "gridbfs" : "read-only");
        benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
      }
    }
  }
}

}  // namespace gridbfs::bench
