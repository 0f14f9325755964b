// Whole processes: gridbfs beside a program that only reads, or reads and writes, the same files.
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

enum class Task : std::uint8_t { solve, cold, check, out, validate, fields };
/// The cases are a file each in one folder, a file each in a folder each, one file, or a pipe.
enum class Layout : std::uint8_t { flat, tree, one_file, pipe };

struct Recipe {
  std::string_view name;  ///< it starts with the puzzle's
  const char* label;
  std::size_t cases;
  std::size_t families;  ///< they are taken in turn, from the first one on
  Task task = Task::solve;
  Layout layout = Layout::flat;
  std::size_t first_family = 0;
};

// A dataset keeps its families when others are added, so that two commits time the same files.
constexpr auto kRecipes = std::to_array<Recipe>({
    {"shark", "10,000 shark files", 10'000, 4},
    {"shark-crlf", "the same with CRLF", 10'000, 4},
    {"tiles", "200 tiles files", 200, 5},
    {"tiles-crlf", "the same with CRLF", 200, 5},
    {"tiles-search", "200 tiles files that all search", 200, 6, Task::solve, Layout::flat, 2},
    {"shark-cold", "shark, not cached", 10'000, 4, Task::cold},
    {"shark-check", "shark, `--check`", 10'000, 4, Task::check},
    {"shark-out", "shark, `--out`", 10'000, 4, Task::out},
    {"shark-validate", "shark, `validate`", 10'000, 4, Task::validate},
    {"tiles-cold", "tiles, not cached", 200, 5, Task::cold},
    {"tiles-check", "tiles, `--check`", 200, 5, Task::check},
    {"tiles-out", "tiles, `--out`", 200, 5, Task::out},
    {"tiles-validate", "tiles, `validate`", 200, 5, Task::validate},
    {"shark-long", "one file of 100,000 boards", 100'000, 5, Task::solve, Layout::one_file},
    {"shark-pipe", "the same through a pipe", 100'000, 5, Task::solve, Layout::pipe},
    {"shark-fields", "the file, `--fields values,route`", 100'000, 5, Task::fields,
     Layout::one_file},
    {"shark-tree", "10,000 folders of one board", 10'000, 4, Task::solve, Layout::tree},
    {"shark-tree-check", "the same with `--check`", 10'000, 4, Task::check, Layout::tree},
    {"shark-few", "50 shark files", 50, 4},
});

/// These are timed on simulated cores (tests/support/slow_cores.cpp).
constexpr auto kScalingRecipes = std::to_array<Recipe>({
    {"shark", "20,000 shark files in one folder", 20'000, 4},
    {"shark-check", "the same with `--check`", 20'000, 4, Task::check},
    {"shark-tree", "10,000 folders of one board", 10'000, 4, Task::solve, Layout::tree},
    {"shark-tree-check", "the same with `--check`", 10'000, 4, Task::check, Layout::tree},
});

/// A temporary directory of files at the contest's largest size, made when first asked for.
class Dataset {
 public:
  explicit Dataset(const Recipe& recipe)
      : recipe_(recipe),
        puzzle_(core::puzzle_named(recipe.name.substr(0, recipe.name.find('-')))) {}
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
    for (std::size_t k = 0; k < recipe_.cases; ++k) write_case(k);
    if (recipe_.task == Task::check || recipe_.task == Task::out) {
      run_batch({.paths = {path_}, .out = path_}, [](const Row& /*row*/) {});
    }
    ::sync();  // or the disk would be busy during the timing
    if (answers("auto") != answers(puzzle_.name == "shark" ? "epoch" : "tile-graph"))
      fail("the batch gives wrong answers");
    return path_;
  }

  std::vector<std::string> command(bool gridbfs, int threads) {
    const std::string count = std::to_string(threads);
    const Task task = recipe_.task;
    if (!gridbfs && task == Task::out) return {GRIDBFS_READ_ONLY, path(), count, out()};
    if (!gridbfs) return {GRIDBFS_READ_ONLY, path(), count};
    const char* const other = std::getenv("GRIDBFS_BENCH_PROGRAM");  // see against.sh
    std::vector<std::string> words{
        other != nullptr ? other : GRIDBFS_PROGRAM, task == Task::validate ? "validate" : "batch",
        recipe_.layout == Layout::pipe ? "-" : path(), "--threads", count};
    if (recipe_.layout == Layout::pipe)
      words.insert(words.begin(), {"sh", "-c", R"(cat "$0/0.in" | "$@")", path()});
    if (task == Task::fields) words.insert(words.end(), {"--fields", "values,route"});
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

  void write_case(std::size_t k) const {
    std::string file = fmt::format("{}/{}", path_, recipe_.layout <= Layout::tree ? k : 0);
    if (recipe_.layout == Layout::tree) std::filesystem::create_directory(file);
    file += recipe_.layout == Layout::tree ? "/input.txt" : ".in";
    const core::Family& family = puzzle_.families[recipe_.first_family + k % recipe_.families];
    const core::OwnedGrid grid = core::generate(family, puzzle_.syntax.contest_max_n, 1, k);
    std::ofstream(file, std::ios::app)
        << text_of(puzzle_, grid.view(), recipe_.name.ends_with("crlf"));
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
  const core::Puzzle& puzzle_;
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
  if (::posix_spawnp(&pid, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0) {
    ::waitpid(pid, &status, 0);
  }
  ::posix_spawn_file_actions_destroy(&quiet);
  if (status != 0) fail(command.front() + " failed");
}

/// `prefix` is the words that stand before the command.
void add(const char* suite, const Recipe& recipe, const std::shared_ptr<Dataset>& dataset,
         bool solving, int threads, const std::vector<std::string>& prefix = {}) {
  const auto body = [=, &recipe](benchmark::State& state) {
    std::vector<std::string> command = dataset->command(solving, threads);
    dataset->reset();
    run_quietly(command);
    command.insert(command.begin(), prefix.begin(), prefix.end());
    for ([[maybe_unused]] auto iteration : state) {
      state.PauseTiming();
      dataset->reset();
      state.ResumeTiming();
      run_quietly(command);
    }
    state.counters["cases"] = static_cast<double>(recipe.cases);
    state.SetLabel(recipe.label);
  };
  const char* const program = solving ? "gridbfs" : "read-only";
  const std::string name = fmt::format("{}/{}/{}/{}", suite, recipe.name, threads, program);
  // A run on simulated cores takes many seconds, so it is repeated less often than the others.
  auto* const added = benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
  if (!prefix.empty()) added->Repetitions(3);
}

}  // namespace

void register_batches() {
  for (const Recipe& recipe : kRecipes) {
    const auto dataset = std::make_shared<Dataset>(recipe);
    const bool is_flat = recipe.layout == Layout::flat;
    for (int threads = is_flat && recipe.task == Task::solve ? 1 : 2;
         threads <= std::max(batch::usable_cpus(), 2); threads *= 2) {
      if (is_flat) add("batch", recipe, dataset, false, threads);
      add("batch", recipe, dataset, true, threads);
    }
  }
  for (const Recipe& recipe : kScalingRecipes) {
    const auto dataset = std::make_shared<Dataset>(recipe);
    for (const int threads : {1, 16})
      add("cores", recipe, dataset, true, threads, {"env", "LD_PRELOAD=" GRIDBFS_SLOW_CORES});
  }
}

}  // namespace gridbfs::bench
