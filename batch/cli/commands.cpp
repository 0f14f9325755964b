// The commands: the options of each, and its exit status.
#include "batch/cli/command.hpp"
#include "batch/commands/solving.hpp"
#include "batch/discovery/overwrite.hpp"

namespace gridbfs::batch::cli {
namespace {

/// This is testlib's number for it, and no verdict in the other two protocols.
constexpr int kJudgeFailure = 3;
constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;
constexpr int kMost = 1'000'000'000;  ///< of anything that is counted
constexpr int kMostMegabytes = 1 << 20;

int status_of(bool is_well) { return is_well ? kOk : kBadInput; }

void solve_command(Definition& own, Settings& s) {
  own.description =
      "Without FILE it reads standard input. Several cases give their answers in order.";
  own.operands = {"[FILE]", 0, 1};
  own.common({"--puzzle", "--kernel", "--isa", "--threads"}, s);
  own.example = "gridbfs solve input.txt";
  own.run = [&batch = s.batch] {
    return status_of(report::print_answers(batch, batch.paths.empty() ? "-" : batch.paths[0]));
  };
}

void batch_command(Definition& own, Settings& s) {
  BatchOptions& batch = s.batch;
  own.description =
      "It prints a row for each case, in the order of the paths, with 2 before 10. A bad file\n"
      "gets an error, and the others are still solved. It can also write or check answer files.";
  own.operands = {"PATH...", 1};
  s.format.clear();
  own.choice("--format", "FORMAT", "The report's form", {"text", "jsonl", "csv"}, s.format);
  own.options.back().help = "text, jsonl or csv (default: by the ending of --report, or text)";
  own.list("--fields", "More for each row: values (the input), route (the meals or the path)",
           {"values", "route"}, batch.fields);
  own.text("--report", "FILE", "Write the report here, whole or not at all", s.report);
  own.flag("--only-failures", "Report only the rows that are mismatch, missing or error",
           s.only_failures);
  own.flag("--check", "Judge the answer files, and write none", batch.check);
  own.text("--out", "DIR", "A mirror of the inputs, to write the answer files into or to check",
           batch.out);
  own.text("--ext", "ENDING", "The ending of the answer files, such as ans", batch.ext);
  own.flag("--force", "With --out, replace the answer files that are wrong", batch.force);
  own.common({"--glob", "--shard", "--puzzle", "--kernel", "--isa", "--threads"}, s);
  own.example = "gridbfs batch tests/ --out tests/ --format jsonl --report report.jsonl";
  own.run = [&]() -> int {
    if (batch.force && batch.out.empty()) throw UsageError("--force goes with --out");
    if (!batch.ext.empty() && batch.out.empty() && !batch.check)
      throw UsageError("--ext goes with --out or --check");
    const report::Format format =
        s.format.empty() ? report::format_of_file(s.report) : report::format_named(s.format);
    const BatchSummary all = report::report_batch(batch, format, s.report, s.only_failures);
    return all.write_failures > 0 || all.stopped ? kCannotRun : status_of(all.failures == 0);
  };
}

void show_command(Definition& own, Settings& s) {
  own.description = "It shows the order of a shark's meals, or a floor of tiles with its path.";
  own.operands = {"FILE", 1, 1};
  own.text("--out", "FILE", "Write an SVG picture", s.batch.out);
  own.count("--case", "K", "Which of several cases, from 1 (default: 1)", INT32_MAX, s.case_number);
  own.common({"--puzzle", "--kernel", "--isa"}, s);
  own.example = "gridbfs show input.txt --out route.svg";
  own.run = [&] { return status_of(report::show_case(s.batch, s.batch.paths[0], s.case_number)); };
}

void add_timing_options(Definition& own, Settings& s) {
  own.repeated("--plugin", "FILE", "Your own kernel, as a shared library", s.timing.plugins);
  own.seconds("--timeout", "A plugin hangs if one call takes longer", s.timing.plugin_timeout);
  own.count("--memory", "MB", "Load a seeded sample if the cases need more (default: 256)",
            kMostMegabytes, s.timing.method.memory_mb);
  own.common({"--seed", "--glob", "--puzzle"}, s);
}

void compare_command(Definition& own, Settings& s) {
  compare::Options& timing = s.timing;
  compare::Method& method = timing.method;
  const Names kernels = core::kernel_names(core::puzzles());
  own.description =
      "It checks the kernels' answers, and then times them in short turns on one CPU. With no "
      "PATH\n"
      "it generates every family of inputs, and shows which kernel wins each on this CPU. With\n"
      "several sizes, it shows from which size on a kernel wins. With --baseline, it says where\n"
      "each kernel is ahead of that one, level with it, and behind. --plugin may be repeated.";
  own.operands = {"[PATH...]", 0};
  own.list("--kernels", "The kernels (default: all)", kernels, timing.kernels);
  own.list("--family", "With no PATH: the families (default: all)",
           core::family_names(core::puzzles()), timing.families);
  own.common({"--size"}, s);
  own.count("--count", "K",
            "With no PATH: the cases of each family (default: new ones for each repetition)",
            kMost / 10, method.count);
  own.flag("--by-size", "Time the cases of each size apart", timing.by_size);
  own.count("--slowest", "K", "Also time each case alone, and list K", kMost, timing.slowest);
  own.text("--baseline", "NAME",
           "The kernel that speed-ups are over (default: the ladder's lowest)", method.baseline,
           kernels);
  own.list("--isa", "Instruction sets, or all (default: the CPU's best)", isa_names(), timing.isas);
  own.count("--repetitions", "R",
            "Timings of each kernel (default: until the intervals are narrow)", 1000,
            method.repetitions);
  own.seconds("--budget", "The CPU time for measuring, and the most for one pass of a kernel",
              method.budget_seconds);
  own.percent("--fail-if-slower",
              "With --baseline, exit with 1 if another kernel is surely this much slower",
              method.slower_percent);
  own.flag("--counters", "Add instructions, mispredictions and cache misses, from valgrind",
           timing.counters);
  own.choice("--format", "FORMAT", "The result's form", {"text", "json", "csv"}, s.format);
  own.text("--chart", "FILE", "Also write an SVG chart", timing.chart);
  add_timing_options(own, s);
  own.example = "gridbfs compare boards --kernels copy-map,reset-buffer,epoch";
  own.run = [&] { return status_of(compare::compare(s.batch, timing, s.format, s.seed)); };
}

void profile_command(Definition& own, Settings& s) {
  own.description = "It loads the data once, and then does nothing but solve it, on one thread.";
  own.operands = {"[PATH...]", 0};
  own.list("--family", "With no PATH: the families", core::family_names(core::puzzles()),
           s.timing.families);
  own.count("--count", "K",
            "With no PATH: the cases of each family (default: 6144 boards or 12 floors)",
            kMost / 10, s.timing.method.count);
  own.common({"--size", "--kernel", "--isa"}, s);
  own.flag("--no-check", "Run the plugin at once and unjudged, as for gdb", s.timing.no_check);
  own.seconds("--seconds", "How long, for each puzzle", s.timing.seconds);
  own.count("--passes", "K", "Solve the data exactly this often instead", kMost, s.timing.passes);
  add_timing_options(own, s);
  own.example = "perf record gridbfs profile boards --kernel copy-map";
  own.run = [&] { return status_of(compare::profile(s.batch, s.timing, s.seed)); };
}

void kernels_command(Definition& own, Settings& s) {
  own.description = "Each has its idea, its size limit, and the instruction sets of this CPU.";
  own.operands = {"", 0, 0};
  own.choice("--format", "FORMAT", "The list's form", {"text", "json"}, s.format);
  own.common({"--puzzle"}, s);
  own.options.back().help = "List only this puzzle's kernels";
  own.example = "gridbfs kernels --format json";
  own.run = [&] {
    compare::list_kernels(s.batch.puzzle, s.format);
    return kOk;
  };
}

void gen_command(Definition& own, Settings& s) {
  grading::GenOptions& gen = s.gen;
  own.description = "The same arguments give the same bytes on every platform. The families:";
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& one : puzzle.families)
      own.description += fmt::format("\n  {} {:<9} {}", puzzle.name, one.name, one.description);
  }
  own.operands = {"PUZZLE", 1, 1, core::names_of(core::puzzles())};
  own.text("--family", "NAME", "The family (default: the puzzle's first)", gen.family,
           core::family_names(core::puzzles()));
  own.count("--size", "N", "The size (default: the contest's largest)", kMost / 10, gen.size);
  own.count("--count", "K", "How many cases (default: 1)", kMost / 10, gen.count);
  own.flag("--unique", "Pass over a case that repeats an earlier one", gen.unique);
  own.text("--out", "DIR", "Write a file for each case (default: all to stdout)", s.batch.out);
  own.flag("--suite", "Write the puzzle's test suite, with answers, into --out", gen.suite);
  own.common({"--seed", "--threads"}, s);
  own.example = "gridbfs gen shark --family feast --size 20 --count 1000 --seed 1 --out boards";
  own.run = [&] {
    const core::Puzzle& puzzle = core::puzzle_named(s.batch.paths[0]);
    if (gen.suite && s.batch.out.empty()) throw UsageError("--suite needs --out DIR");
    if (gen.suite && (gen != grading::GenOptions{.suite = true} || s.seed != 1))
      throw UsageError(
          "the suite is fixed, so --suite takes no --family, --size, --count, --seed or --unique");
    grading::generate(puzzle, gen, s.seed, s.batch);
    return kOk;
  };
}

void audit_command(Definition& own, Settings& s) {
  own.description =
      "For each mistake that solutions are known to make, it counts the cases that expose it, and\n"
      "names the smallest. It also finds duplicates. The exit status is 1 if a mistake survives.";
  own.operands = {"PATH...", 1};
  own.flag("--duplicates", "List every duplicate, and try no mistakes", s.duplicates);
  own.common({"--glob", "--puzzle", "--threads"}, s);
  own.example = "gridbfs audit tests/";
  own.run = [&] { return status_of(grading::audit(s.batch, s.duplicates)); };
}

void validate_command(Definition& own, Settings& s) {
  const auto is_kattis = [&s](auto&&... /*any*/) { return s.protocol == "kattis"; };
  own.description =
      "That is one case within the contest bounds, single spaces, LF and a final newline.\n"
      "Without PATH it reads standard input. The kattis protocol exits 42 or 43.";
  own.operands = {.usage = "[PATH...]", .dashed = is_kattis};
  own.choice("--protocol", "NAME", "The judge", {"testlib", "kattis"}, s.protocol);
  own.common({"--puzzle", "--glob", "--threads"}, s);
  own.text("--testOverviewLogFileName", "FILE", "Write testlib's overview, left empty", s.report);
  for (const char* name : {"--testset", "--group", "--testCase"}) own.ignored(name, "NAME");
  for (const char* name : {"--testMarkupFileName", "--testCaseFileName"}) own.ignored(name, "FILE");
  own.example = "gridbfs validate tests/";
  own.run = [&s, is_kattis] {
    // A Kattis package may pass arguments of its own, such as max_n=10.
    const auto is_no_path = [](const std::string& path) { return path != "-" && !id_of(path); };
    if (is_kattis()) std::erase_if(s.batch.paths, is_no_path);
    if (s.batch.paths.empty()) s.batch.paths = {"-"};
    refuse_to_overwrite_test("--testOverviewLogFileName", s.report);
    if (!s.report.empty()) save_in_place(s.report, "");
    const bool is_valid = grading::validate(s.batch);
    if (is_kattis()) return is_valid ? kKattisAccepted : kKattisRejected;
    return status_of(is_valid);
  };
}

void add_program_options(Definition& own, grading::Programs& programs) {
  own.repeated("--program", "LINE", "A whole command, such as 'python3 a.py'", programs.lines);
  own.seconds("--timeout", "The CPU time that one run may take", programs.cpu_seconds);
  own.count("--memory", "MB", "The resident memory that it may use (default: 2048)", kMostMegabytes,
            programs.memory_mb);
  own.text("--input-file", "PATH", "Also give the case as this file, such as res/input.txt",
           programs.rules.input_file);
  own.text("--output-file", "PATH", "Judge this file, such as output.txt, and not what is printed",
           programs.rules.output_file);
  own.flag("--trust", "Run in your directory, with your environment and your rights",
           programs.rules.is_trusted);
}

void judge_command(Definition& own, Settings& s) {
  own.description =
      "It runs COMMAND and each --program, without a shell, once for each case. The verdict is\n"
      "AC, WA, TLE, MLE or RE, and any shortest path is accepted. For a failure it names the\n"
      "smallest case and any known mistake. The exit status is 0 only if every verdict is AC.\n"
      "Each run has a directory of its own. It can read what you can, but can change nothing "
      "else,\n"
      "can open no socket, and gets only the variables that programs need to start.";
  own.operands = {
      .usage = "PATH... [-- COMMAND...]", .least = 1, .after_dashes = &s.programs.words};
  add_program_options(own, s.programs);
  own.choice("--format", "FORMAT", "A table, or rows", {"text", "jsonl", "csv"}, s.format);
  own.flag("--fail-fast", "Go from small to large, and drop a program that fails", s.fail_fast);
  own.common({"--glob", "--puzzle", "--threads"}, s);
  own.example = "gridbfs judge tests/ --program ./fast --program 'python3 slow.py'";
  own.run = [&] {
    return status_of(
        grading::judge(s.programs, s.fail_fast, report::format_named(s.format), s.batch));
  };
}

void stress_command(Definition& own, Settings& s) {
  own.description =
      "It runs COMMAND, without a shell, on the puzzle's test suite and then on generated inputs.\n"
      "If the program fails, it shows a small input on which it does, names the mistake if it is\n"
      "a known one, and exits with status 1. Each run is confined, as those of judge are.";
  own.operands = {"PUZZLE [-- COMMAND...]", 1, Operands::kAny, core::names_of(core::puzzles())};
  add_program_options(own, s.programs);
  own.text("--out", "FILE", "Save the failing input", s.batch.out);
  own.count("--cases", "K", "Generated inputs (default: 1000, or what fits 20 s)", kMost, s.cases);
  own.common({"--seed", "--threads"}, s);
  own.example = "gridbfs stress shark --out failing.in -- python3 solution.py";
  own.run = [&] {
    const core::Puzzle& puzzle = core::puzzle_named(s.batch.paths[0]);
    s.programs.words = {s.batch.paths.begin() + 1, s.batch.paths.end()};
    return status_of(grading::stress(puzzle, s.programs, s.cases, s.seed, s.batch));
  };
}

void check_command(Definition& own, Settings& s) {
  own.description =
      "Any shortest path is accepted, and the first fault is named. By protocol:\n"
      "  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]: exit 0 right, 1 wrong, 2 malformed\n"
      "  kattis   INPUT ANSWER FEEDBACK_DIR, the output on stdin: exit 42 accepted, 43 wrong\n"
      "  cms      INPUT ANSWER OUTPUT: exit 0, and the score 1.0 or 0.0 on stdout\n"
      "A bad input, a wrong ANSWER or a wrong call is a judge failure: exit 3.";
  own.operands = {"INPUT OUTPUT [ANSWER]", 2};
  own.operands.dashed = [&](const auto& word) {
    return s.protocol != "testlib" || grading::is_appes(word);
  };
  own.choice("--protocol", "NAME", "The judge", {"testlib", "kattis", "cms"}, s.protocol);
  own.common({"--puzzle", "--kernel", "--isa", "--threads"}, s);
  for (const char* name : {"--testset", "--group"}) own.ignored(name, "NAME");
  own.example = "gridbfs check 1.in my-output.txt";
  own.run = [&s] {
    const std::optional<Verdict> verdict = grading::check(s.protocol, s.batch);
    if (!verdict) return kJudgeFailure;
    if (s.protocol == "kattis") return verdict->accepted() ? kKattisAccepted : kKattisRejected;
    if (s.protocol == "cms" || verdict->accepted()) return 0;
    return verdict->kind == Verdict::Kind::wrong ? 1 : 2;
  };
}

void manual_command(Definition& own, Settings& s) {
  own.description = "The packages install both.";
  own.operands = {"man|bash", 1, 1, {"man", "bash"}};
  own.example = "source <(gridbfs manual bash)";
  own.run = [&forms = s.batch.paths] {
    if (forms[0] != "man" && forms[0] != "bash") throw UsageError("the forms are man and bash");
    print(forms[0] == "man" ? man_page() : bash_completion());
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
    {"Time kernels", "kernels", "List the kernels, which are the ways to do a search",
     kernels_command},
    {"Make test sets", "gen", "Generate seeded inputs, or a strong test suite", gen_command},
    {"Make test sets", "audit", "Tell which known mistakes a test set would let through",
     audit_command},
    {"Make test sets", "validate", "Check inputs against the strict contest form",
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
