#include "batch/timing/callgrind.hpp"

#include <csignal>
#include <deque>
#include <filesystem>
#include <map>
#include <sstream>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "batch/sandbox/subprocess.hpp"
#include "batch/system/terminal.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::compare {
namespace {

/// The baseline kernels take a few seconds under valgrind for a sample of this size.
constexpr CaseLimit kSampleLimit{64, 1'000'000};

/// Returns the path by which a program opens a descriptor that it has inherited.
std::string path_of(const Descriptor& file) { return fmt::format("/proc/self/fd/{}", file.get()); }

/// A running valgrind process. Its input, counts and messages are anonymous temporary files.
class Valgrind {
 public:
  Valgrind(std::string_view input, std::vector<std::string> arguments)
      : input_(file_with(input)), process_([&](const Channel& /*unused*/) { start(arguments); }) {}

  /// Waits for valgrind to exit, and returns the wait status.
  int finish() { return process_.finish(); }
  [[nodiscard]] std::string counts() const { return read_text(counts_); }
  [[nodiscard]] std::string messages() const { return read_text(messages_); }

 private:
  static Descriptor file_with(std::string_view text) {
    Descriptor file = anonymous_file();
    write_all(file.get(), text, "a temporary file in " + temporary_directory());
    ::lseek(file.get(), 0, SEEK_SET);
    return file;
  }

  static std::string read_text(const Descriptor& file) {
    FileSource source(path_of(file));
    return read_all(source);
  }

  [[noreturn]] void start(std::vector<std::string>& arguments) const {
    prepare_for_user_code();
    ::dup2(input_.get(), STDIN_FILENO);
    ::dup2(messages_.get(), STDOUT_FILENO);
    ::dup2(messages_.get(), STDERR_FILENO);
    ::fcntl(counts_.get(), F_SETFD, 0);
    // The stack is as large as in a timed run, and VALGRIND_OPTS cannot change the counts.
    // The simulated caches have fixed, typical sizes, so that the counts do not depend on the host.
    // Callgrind counts calls even while it does not collect, so --separate-callers keeps a library
    // function's calls for the plugin apart from those for gridbfs.
    arguments.insert(arguments.begin(),
                     {"valgrind", "--command-line-only=yes", "--quiet", "--tool=callgrind",
                      "--main-stacksize=536870912", "--compress-strings=no", "--branch-sim=yes",
                      "--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64",
                      "--separate-callers=2", "--toggle-collect=gridbfs::core::Solver::solve*",
                      "--callgrind-out-file=" + path_of(counts_)});
    std::vector<char*> pointers(arguments.size() + 1);
    std::ranges::transform(arguments, pointers.begin(),
                           [](std::string& word) { return word.data(); });
    ::execvp(pointers[0], pointers.data());
    ::_exit(1);
  }

  Descriptor input_;
  Descriptor counts_ = anonymous_file();
  Descriptor messages_ = anonymous_file();
  Subprocess process_;
};

/// With --separate-callers, a function's name is followed by its callers', each after an
/// apostrophe.
bool is_allocator(std::string_view function) {
  constexpr std::array<std::string_view, 6> kAllocators{
      "malloc", "calloc", "realloc", "memalign", "aligned_alloc", "posix_memalign"};
  return function.starts_with("operator new") ||
         contains(kAllocators, function.substr(0, function.find('\'')));
}

/// Counts the plugin's calls of an allocator. In callgrind's output, "ob=" and "fn=" name the
/// calling object and function, and "calls=" follows the "cfn=" that names the called function.
double count_allocations(const std::string& text) {
  const std::string program = "ob=" + std::filesystem::read_symlink("/proc/self/exe").native();
  double calls = 0;
  bool is_in_program = false;    // gridbfs allocates the answers
  bool is_in_allocator = false;  // allocators call each other
  bool calls_allocator = false;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("ob=")) is_in_program = line == program;
    if (line.starts_with("fn=")) is_in_allocator = is_allocator(line.substr(3));
    if (line.starts_with("cfn=")) calls_allocator = is_allocator(line.substr(4));
    if (line.starts_with("calls=") && calls_allocator && !is_in_allocator && !is_in_program)
      calls += std::stod(line.substr(6));
  }
  return calls;
}

/// In callgrind's output, the line "events:" names the numbers of the line "summary:".
SimulatedCounts parse_counts(const std::string& text, std::size_t cases) {
  const auto line = [&](const std::string& start) {
    const std::size_t found = text.find('\n' + start);
    if (found == text.npos) return std::istringstream();
    const std::size_t from = found + 1 + start.size();
    return std::istringstream(text.substr(from, text.find('\n', from) - from));
  };
  std::istringstream names = line("events:");
  std::istringstream numbers = line("summary:");
  std::map<std::string, double> events;
  std::string name;
  for (double number = 0; names >> name && numbers >> number;) events[name] = ratio(number, cases);
  if (events["Ir"] == 0) return {.failure = "callgrind found no symbols in gridbfs"};
  return {events["Ir"], events["Bcm"] + events["Bim"], events["D1mr"] + events["D1mw"],
          ratio(count_allocations(text), cases)};
}

std::string failure_of(int status, const std::string& messages) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGILL)
    return "it has an instruction that valgrind lacks, such as one of AVX-512";
  // Lines that start with "--" are notes on the simulated caches.
  for (const std::string& line : text::split(messages, '\n')) {
    if (!line.empty() && !line.starts_with("--")) return "valgrind cannot run it: " + line;
  }
  return "valgrind cannot run it: " + describe_wait_status(status);
}

std::vector<core::Grid> sample_of(const Dataset& dataset, bool takes_all) {
  const std::span<const core::Grid> grids = dataset.grids.grids();
  const std::size_t by_values = kSampleLimit.values * grids.size() / dataset.grids.bytes();
  const std::size_t count =
      takes_all ? grids.size()
                : std::clamp<std::size_t>(by_values, 1, std::min(grids.size(), kSampleLimit.cases));
  std::vector<core::Grid> sample(count);
  for (std::size_t k = 0; k < count; ++k) sample[k] = grids[k * grids.size() / count];
  return sample;
}

/// Returns the command line that valgrind runs.
std::vector<std::string> profile_command(const Candidate& candidate, const Dataset& dataset,
                                         bool names_isa) {
  std::vector<std::string> words{std::filesystem::read_symlink("/proc/self/exe"), "profile", "-"};
  words.insert(words.end(), {"--passes", "1", "--memory", "1000000"});
  words.insert(words.end(), {"--puzzle", std::string(dataset.puzzle->name)});
  if (candidate.is_plugin()) {
    words.insert(words.end(), {"--plugin", candidate.plugin->path, "--no-check"});
    return words;
  }
  words.insert(words.end(), {"--kernel", candidate.kernel_name});
  if (names_isa && candidate.builtin->is_vector())
    words.insert(words.end(), {"--isa", std::string(candidate.isa_name)});
  return words;
}

}  // namespace

void require_valgrind() {
  if (Valgrind({}, {"--version"}).finish() != 0)
    throw RunError("--counters needs the program valgrind; install the package valgrind");
}

std::size_t cases_to_simulate(const Dataset& dataset) {
  // The work of a game grows faster than its board, so a sample of large boards is limited to the
  // values of 64 boards of the contest's size.
  const core::Syntax& syntax = dataset.puzzle->syntax;
  const std::size_t values =
      std::min(kSampleLimit.values, kSampleLimit.cases * syntax.value_count(syntax.contest_max_n));
  return std::clamp<std::size_t>(values / dataset.values_per_case(), 1, kSampleLimit.cases);
}

void simulate(Comparison& comparison, bool takes_all, bool names_isa) {
  const Dataset& dataset = *comparison.dataset;
  const std::vector<core::Grid> sample = sample_of(dataset, takes_all);
  std::string text;
  for (const core::Grid grid : sample) text += text::format_input(*dataset.puzzle, grid);
  // A kernel that fills SIMD lanes gets copies of the sample, enough for a whole span.
  const std::size_t span =
      dataset.is_generated() ? dataset.cases_per_span() : dataset.spans().front().size();
  const auto copies_for = [&](const Timing& timing) {
    return timing.candidate.prefers_many_cases ? std::max<std::size_t>(span / sample.size(), 1) : 1;
  };

  std::deque<Valgrind> running;
  auto next = comparison.ranking.begin();
  for (Timing& timing : comparison.ranking) {
    for (; next != comparison.ranking.end() && std::cmp_less(running.size(), usable_cpus());
         ++next) {
      std::string input;
      for (std::size_t k = 0; k < copies_for(*next); ++k) input += text;
      running.emplace_back(input, profile_command(next->candidate, dataset, names_isa));
    }
    show_status(
        printable(fmt::format("{}: simulating {}", dataset.label(), timing.candidate.name)));
    const int status = running.front().finish();
    timing.simulated =
        status == 0 ? parse_counts(running.front().counts(), copies_for(timing) * sample.size())
                    : SimulatedCounts{.failure = failure_of(status, running.front().messages())};
    running.pop_front();
    if (timing.works_in_background)
      timing.simulated = {.failure =
                              "it works in other threads or processes, which are not counted"};
  }
}

}  // namespace gridbfs::batch::compare
