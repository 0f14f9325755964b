// The commands: the options of each, and its exit status.
#include "batch/cli/command.hpp"
#include "batch/commands/solving.hpp"
#include "batch/discovery/overwrite.hpp"

namespace gridbfs::batch::cli {
namespace {

/// testlib's exit status for a judge failure. Kattis and CMS do not take it for a verdict either.
constexpr int kJudgeFailure = 3;
constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr int kMaxCount = 1'000'000'000;  ///< the limit of options that take a count
constexpr int kMaxMegabytes = 1 << 20;

int status_of(bool ok) { return ok ? kOk : kBadInput; }

void solve_command(Definition& def, Settings& s) {
  def.description =
      "Without FILE it reads standard input. Several cases (grids) are answered in order.";
  def.operands = {"[FILE]", 0, 1};
  def.common({"--puzzle", "--kernel", "--isa", "--threads"}, s);
  def.example = "gridbfs solve datasets/samples/shark/feast-20.in";
  def.run = [&batch = s.batch] {
    return status_of(report::print_answers(batch, batch.paths.empty() ? "-" : batch.paths[0]));
  };
}

void batch_command(Definition& def, Settings& s) {
  BatchOptions& batch = s.batch;
  def.description =
      "It prints a row for each case (one grid), in natural path order: 2 before 10. A bad file\n"
      "gets an error, and the others are still solved. It can also write or check answer files.";
  def.operands = {"PATH...", 1};
  s.format.clear();
  def.choice("--format", "FORMAT", "Output format", {"text", "jsonl", "csv"}, s.format);
  def.options.back().help = "text, jsonl or csv (default: by the extension of --report, or text)";
  def.list("--fields", "Extra fields: values (the input), route (the fish eaten, or the path)",
           {"values", "route"}, batch.fields);
  def.text("--report", "FILE", "Write the report to this file, atomically", s.report);
  def.flag("--only-failures", "Report only the rows that are mismatch, missing or error",
           s.only_failures);
  def.flag("--check", "Judge the answer files, and write none", batch.check);
  def.text("--out", "DIR", "The directory of the answer files, laid out like the inputs",
           batch.out);
  def.text("--ext", "EXT", "The extension of the answer files, such as ans", batch.ext);
  def.flag("--force", "With --out, replace the answer files that are wrong", batch.force);
  def.common({"--glob", "--shard", "--puzzle", "--kernel", "--isa", "--threads"}, s);
  def.example = "gridbfs batch datasets/samples --out /tmp/answers --report /tmp/report.jsonl";
  def.run = [&]() -> int {
    if (batch.force && batch.out.empty()) throw UsageError("--force goes with --out");
    if (!batch.ext.empty() && batch.out.empty() && !batch.check)
      throw UsageError("--ext goes with --out or --check");
    const report::Format format =
        s.format.empty() ? report::format_of_file(s.report) : report::format_named(s.format);
    const BatchSummary summary = report::report_batch(batch, format, s.report, s.only_failures);
    return summary.write_failures > 0 || summary.stopped ? kCannotRun
                                                         : status_of(summary.failures == 0);
  };
}

void show_command(Definition& def, Settings& s) {
  def.description =
      "It shows the order in which the shark eats, or the tiles with their shortest path.";
  def.operands = {"FILE", 1, 1};
  def.text("--out", "FILE", "Write an SVG picture", s.batch.out);
  def.count("--case", "K", "Which grid of the file, from 1 (default: 1)", INT32_MAX, s.case_number);
  def.common({"--puzzle", "--kernel", "--isa"}, s);
  def.example = "gridbfs show datasets/samples/tiles/winding-9.in --out /tmp/route.svg";
  def.run = [&] { return status_of(report::show_case(s.batch, s.batch.paths[0], s.case_number)); };
}

void add_timing_options(Definition& def, Settings& s) {
  def.repeated("--plugin", "FILE", "Your kernel, as a shared library; may be repeated",
               s.timing.plugins);
  def.seconds("--timeout", "The time limit for one call of a plugin", s.timing.plugin_timeout);
  def.count("--memory", "MB", "Load a random sample if the inputs need more (default: 256)",
            kMaxMegabytes, s.timing.method.memory_mb);
  def.common({"--seed", "--glob", "--puzzle"}, s);
}

void compare_command(Definition& def, Settings& s) {
  compare::Options& timing = s.timing;
  compare::Method& method = timing.method;
  const Strings kernels = core::kernel_names(core::puzzles());
  def.description =
      "A kernel is one implementation of the search. The kernels' answers are checked, and then\n"
      "they are timed in alternating time slices on one CPU. With no PATH, every family (kind of\n"
      "input) is generated, and the fastest kernel for each is shown. Several sizes show from\n"
      "which size a kernel wins. --baseline shows where each kernel is faster, tied or slower.";
  def.operands = {"[PATH...]", 0};
  def.list("--kernels", "The kernels (default: all)", kernels, timing.kernels);
  def.list("--family", "With no PATH: the families (default: all)",
           core::family_names(core::puzzles()), timing.families);
  def.common({"--size"}, s);
  def.count("--count", "K",
            "With no PATH: inputs per family (default: automatic, new for each repetition)",
            kMaxCount / 10, method.count);
  def.flag("--by-size", "Time each grid size separately", timing.by_size);
  def.count("--slowest", "K", "Also time each grid alone, and list the K slowest", kMaxCount,
            timing.slowest);
  def.text("--baseline", "NAME",
           "The kernel that speed-ups are relative to (default: the simplest)", method.baseline,
           kernels);
  def.list("--isa", "Instruction sets, or all (default: the CPU's best)", isa_names(), timing.isas);
  def.count("--repetitions", "R",
            "Timings of each kernel (default: until the confidence intervals are narrow)", 1000,
            method.repetitions);
  def.seconds("--budget",
              "CPU time per family or size (a third with over two); slower kernels are left out",
              method.budget_seconds);
  def.percent("--fail-if-slower",
              "With --baseline, exit with 1 if a kernel is this much slower, beyond noise",
              method.slower_percent);
  def.flag("--counters", "Add instructions, mispredictions and cache misses, from valgrind",
           timing.counters);
  def.choice("--format", "FORMAT", "Output format", {"text", "json", "csv"}, s.format);
  def.text("--chart", "FILE", "Also write an SVG chart", timing.chart);
  add_timing_options(def, s);
  def.example = "gridbfs compare --family feast,sparse --kernels copy-map,reset-buffer,epoch";
  def.run = [&] { return status_of(compare::compare(s.batch, timing, s.format, s.seed)); };
}

void profile_command(Definition& def, Settings& s) {
  def.description =
      "It loads the data once, and then runs one kernel (search implementation) on one thread.";
  def.operands = {"[PATH...]", 0};
  def.list("--family", "With no PATH: the kinds of input to generate",
           core::family_names(core::puzzles()), s.timing.families);
  def.count("--count", "K",
            "With no PATH: inputs per family (default: 6144 for shark, 12 for tiles)",
            kMaxCount / 10, s.timing.method.count);
  def.common({"--size", "--kernel", "--isa"}, s);
  def.flag("--no-check", "Run the plugin unchecked, for debugging", s.timing.no_check);
  def.seconds("--seconds", "How long, for each puzzle", s.timing.seconds);
  def.count("--passes", "K", "Solve the data exactly K times instead", kMaxCount, s.timing.passes);
  add_timing_options(def, s);
  def.example = "gridbfs profile --family feast --kernel copy-map --seconds 1";
  def.run = [&] { return status_of(compare::profile(s.batch, s.timing, s.seed)); };
}

void kernels_command(Definition& def, Settings& s) {
  def.description =
      "Each is listed with its technique, its size limit, and its instruction sets on this CPU.";
  def.operands = {"", 0, 0};
  def.choice("--format", "FORMAT", "Output format", {"text", "json"}, s.format);
  def.common({"--puzzle"}, s);
  def.options.back().help = "List only this puzzle's kernels";
  def.example = "gridbfs kernels --format json";
  def.run = [&] {
    compare::list_kernels(s.batch.puzzle, s.format);
    return kOk;
  };
}

void gen_command(Definition& def, Settings& s) {
  grading::GenOptions& gen = s.gen;
  def.description = "The output is the same on every platform. The families (kinds of input):";
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& family : puzzle.families)
      def.description +=
          fmt::format("\n  {} {:<9} {}", puzzle.name, family.name, family.description);
  }
  def.operands = {"PUZZLE", 1, 1, core::names_of(core::puzzles())};
  def.text("--family", "NAME", "The family (default: the puzzle's first)", gen.family,
           core::family_names(core::puzzles()));
  def.count("--size", "N", "The grid size (default: the contest's largest)", kMaxCount / 10,
            gen.size);
  def.count("--count", "K", "How many cases, or grids (default: 1)", kMaxCount / 10, gen.count);
  def.flag("--unique", "Skip a case that repeats an earlier one", gen.unique);
  def.text("--out", "DIR", "Write a file for each case (default: all to stdout)", s.batch.out);
  def.flag("--suite", "Write the puzzle's test suite, with answers, into --out", gen.suite);
  def.common({"--seed", "--threads"}, s);
  def.example =
      "gridbfs gen shark --family feast --size 20 --count 1000 --seed 1 --out /tmp/boards";
  def.run = [&] {
    const core::Puzzle& puzzle = core::puzzle_named(s.batch.paths[0]);
    if (gen.suite && s.batch.out.empty()) throw UsageError("--suite needs --out DIR");
    if (gen.suite && (gen != grading::GenOptions{.suite = true} || s.seed != 1))
      throw UsageError(
          "the suite is fixed, so --suite takes no --family, --size, --count, --seed or --unique");
    grading::generate(puzzle, gen, s.seed, s.batch);
    return kOk;
  };
}

void audit_command(Definition& def, Settings& s) {
  def.description =
      "For each mistake that solutions are known to make, it counts the cases (grids) that expose\n"
      "it, and names the smallest. It also finds duplicates. The exit status is 1 if a mistake\n"
      "survives, which means that a solution could make it and still pass every case.";
  def.operands = {"PATH...", 1};
  def.flag("--duplicates", "Only list the duplicate cases", s.duplicates);
  def.common({"--glob", "--puzzle", "--threads"}, s);
  def.example = "gridbfs audit datasets/samples --duplicates";
  def.run = [&] { return status_of(grading::audit(s.batch, s.duplicates)); };
}

void validate_command(Definition& def, Settings& s) {
  const auto is_kattis = [&s](auto&&... /*any*/) { return s.protocol == "kattis"; };
  def.description =
      "A valid file has one grid within the contest bounds, single spaces, LF and a final\n"
      "newline. Without PATH it reads standard input. The kattis protocol exits 42 or 43.";
  def.operands = {.usage = "[PATH...]", .accepts_dash = is_kattis};
  def.choice("--protocol", "NAME", "The contest system", {"testlib", "kattis"}, s.protocol);
  def.common({"--puzzle", "--glob", "--threads"}, s);
  def.text("--testOverviewLogFileName", "FILE", "Write testlib's overview log, left empty",
           s.report);
  for (const char* name : {"--testset", "--group", "--testCase"}) def.ignored(name, "NAME");
  for (const char* name : {"--testMarkupFileName", "--testCaseFileName"}) def.ignored(name, "FILE");
  def.example = "gridbfs validate datasets/samples/tiles";
  def.run = [&s, is_kattis] {
    // A Kattis package may pass arguments of its own, such as max_n=10.
    const auto is_not_a_path = [](const std::string& path) { return path != "-" && !id_of(path); };
    if (is_kattis()) std::erase_if(s.batch.paths, is_not_a_path);
    if (s.batch.paths.empty()) s.batch.paths = {"-"};
    require_no_test_at("--testOverviewLogFileName", s.report);
    if (!s.report.empty()) save_in_place(s.report, "");
    const bool is_valid = grading::validate(s.batch);
    if (is_kattis()) return is_valid ? kKattisAccepted : kKattisRejected;
    return status_of(is_valid);
  };
}

void add_program_options(Definition& def, grading::Programs& programs) {
  def.repeated("--program", "LINE", "A whole command, such as 'python3 a.py'", programs.lines);
  def.seconds("--timeout", "The CPU time that one run may take", programs.cpu_seconds);
  def.count("--memory", "MB", "The resident memory that it may use (default: 2048)", kMaxMegabytes,
            programs.memory_mb);
  def.text("--input-file", "PATH", "Also give the input as this file, such as res/input.txt",
           programs.rules.input_file);
  def.text("--output-file", "PATH", "Judge this file, such as output.txt, and not what is printed",
           programs.rules.output_file);
  def.flag("--trust", "No sandbox: use your directory, environment and permissions",
           programs.rules.is_trusted);
}

void judge_command(Definition& def, Settings& s) {
  def.description =
      "It runs COMMAND and each --program, without a shell, once for each case (one grid). The\n"
      "verdict is AC (accepted), WA (wrong answer), TLE or MLE (time or memory limit exceeded) or\n"
      "RE (run-time error). Any shortest path is accepted. For a failure it names the smallest\n"
      "case and any known mistake. The exit status is 0 only if every verdict is AC.\n"
      "Each run is sandboxed: it can read what you can, but can write only in its own directory,\n"
      "can open no socket, and gets only the environment variables that programs need to start.";
  def.operands = {.usage = "PATH... [-- COMMAND...]", .min = 1, .after_dashes = &s.programs.words};
  add_program_options(def, s.programs);
  def.choice("--format", "FORMAT", "Output format", {"text", "jsonl", "csv"}, s.format);
  def.flag("--fail-fast", "Run small cases first, and drop a program that fails", s.fail_fast);
  def.common({"--glob", "--puzzle", "--threads"}, s);
  def.example = "gridbfs judge datasets/samples --program 'gridbfs solve'";
  def.run = [&] {
    return status_of(
        grading::judge(s.programs, s.fail_fast, report::format_named(s.format), s.batch));
  };
}

void stress_command(Definition& def, Settings& s) {
  def.description =
      "It runs COMMAND, without a shell, on the puzzle's test suite and then on generated inputs.\n"
      "If the program fails, it shows a small input on which it does, names the mistake if it is\n"
      "a known one, and exits with status 1. Each run is sandboxed, as in judge.";
  def.operands = {"PUZZLE [-- COMMAND...]", 1, Operands::kAny, core::names_of(core::puzzles())};
  add_program_options(def, s.programs);
  def.text("--out", "FILE", "Save the failing input", s.batch.out);
  def.count("--cases", "K", "Generated inputs (default: 1000, or what fits 20 s)", kMaxCount,
            s.cases);
  def.common({"--seed", "--threads"}, s);
  def.example = "gridbfs stress shark --cases 100 -- gridbfs solve";
  def.run = [&] {
    const core::Puzzle& puzzle = core::puzzle_named(s.batch.paths[0]);
    s.programs.words = {s.batch.paths.begin() + 1, s.batch.paths.end()};
    return status_of(grading::stress(puzzle, s.programs, s.cases, s.seed, s.batch));
  };
}

void check_command(Definition& def, Settings& s) {
  def.description =
      "Any shortest path is accepted, and the first error is named. By protocol:\n"
      "  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]: exit 0 right, 1 wrong, 2 malformed\n"
      "  kattis   INPUT ANSWER FEEDBACK_DIR, the output on stdin: exit 42 accepted, 43 wrong\n"
      "  cms      INPUT ANSWER OUTPUT: exit 0, and the score 1.0 or 0.0 on stdout\n"
      "A bad input, a wrong ANSWER or a usage error is a judge failure: exit 3.";
  def.operands = {"INPUT OUTPUT [ANSWER]", 2};
  def.operands.accepts_dash = [&](const auto& word) {
    return s.protocol != "testlib" || grading::is_appes(word);
  };
  def.choice("--protocol", "NAME", "The contest system", {"testlib", "kattis", "cms"}, s.protocol);
  def.common({"--puzzle", "--kernel", "--isa", "--threads"}, s);
  for (const char* name : {"--testset", "--group"}) def.ignored(name, "NAME");
  def.example = "gridbfs check datasets/samples/tiles/even-2.in datasets/samples/tiles/even-2.out";
  def.run = [&s] {
    const std::optional<Verdict> verdict = grading::check(s.protocol, s.batch);
    if (!verdict) return kJudgeFailure;
    if (s.protocol == "kattis") return verdict->accepted() ? kKattisAccepted : kKattisRejected;
    if (s.protocol == "cms" || verdict->accepted()) return 0;
    return verdict->kind == Verdict::Kind::wrong ? 1 : 2;
  };
}

void manual_command(Definition& def, Settings& s) {
  def.description = "The man page is in roff. The installed packages include both.";
  def.operands = {"man|bash", 1, 1, {"man", "bash"}};
  def.example = "source <(gridbfs manual bash)";
  def.run = [&formats = s.batch.paths] {
    if (formats[0] != "man" && formats[0] != "bash")
      throw UsageError("the formats are man and bash");
    print(formats[0] == "man" ? man_page() : bash_completion());
    return kOk;
  };
}

constexpr auto kCommands = std::to_array<Command>({
    {"Solve", "solve", "Solve one file, and print the answer as a submission would", solve_command},
    {"Solve", "batch", "Solve files and directory trees in parallel", batch_command},
    {"Solve", "show", "Draw the solution, in the terminal or as SVG", show_command},
    {"Time kernels", "compare", "Time the kernels side by side, your own among them",
     compare_command},
    {"Time kernels", "profile", "Keep one kernel running, for perf or callgrind", profile_command},
    {"Time kernels", "kernels", "List the kernels (search implementations)", kernels_command},
    {"Make test sets", "gen", "Generate random inputs, or a test suite", gen_command},
    {"Make test sets", "audit", "Tell which known mistakes a test set would let through",
     audit_command},
    {"Make test sets", "validate", "Check inputs against the strict contest format",
     validate_command},
    {"Test solutions", "judge", "Run programs on a test set, and grade them", judge_command},
    {"Test solutions", "stress", "Find a small input on which a solution is wrong", stress_command},
    {"Test solutions", "check", "Judge an output, as a contest's checker", check_command,
     kJudgeFailure},
    {"Other", "manual", "Print the man page or the bash completion", manual_command},
});

}  // namespace

std::span<const Command> commands() { return kCommands; }

}  // namespace gridbfs::batch::cli
