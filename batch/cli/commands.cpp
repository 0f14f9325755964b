// The commands: the options of each, and its exit status.
#include "batch/report/commands.hpp"

#include "batch/cli/options.hpp"

namespace gridbfs::batch::cli {
namespace {

/// This is testlib's number for it, and no verdict in the other two protocols.
constexpr int kJudgeFailure = 3;
constexpr int kKattisAccepted = 42;
constexpr int kKattisRejected = 43;

int status_of(bool is_well) { return is_well ? kOk : kBadInput; }

Names isa_names() {
  Names names(core::kBuiltIsas.size());
  std::ranges::transform(core::kBuiltIsas, names.begin(), core::name_of);
  return names;
}

/// Returns a command's `own` options, and then those that it shares with other commands.
std::vector<Option> with(std::vector<Option> own, const Names& shared, Settings& s) {
  const std::vector<Option> all{
      choice_option("--puzzle", "NAME", "The puzzle", core::names_of(core::puzzles()),
                    s.batch.puzzle),
      text_option("--kernel", "NAME", "A kernel that 'gridbfs kernels' lists (default: auto)",
                  s.batch.kernel, core::kernel_names(core::puzzles())),
      text_option("--isa", "NAME",
                  fmt::format("The instruction set: {} (default: the CPU's best)",
                              fmt::join(isa_names(), ", ")),
                  s.batch.isa, isa_names()),
      count_option("--threads", "K", "Threads (default: the CPUs that the process may use)", 1,
                   kMaxThreads, s.batch.threads),
      repeated_option("--glob", "PATTERN",
                      "In directories, take the files that match; may be repeated", s.batch.globs),
      count_option("--seed", "S", "The seed of the random choices (default: 1)", 0, UINT64_MAX,
                   s.seed),
      ignored_option("--testset", "NAME"),
      ignored_option("--group", "NAME")};
  for (const std::string& name : shared)
    own.push_back(*std::ranges::find(all, name, &Option::name));
  return own;
}

/// Does the same for a command that times kernels.
std::vector<Option> with_timing(std::vector<Option> own, Settings& s) {
  compare::Options& timing = s.timing;
  own.insert(
      own.end(),
      {seconds_option("--timeout", "A plugin hangs if one call takes longer (default: 5)",
                      timing.plugin_timeout),
       count_option("--memory", "MB", "Load a seeded sample if the cases need more (default: 256)",
                    1, 1 << 20, timing.memory_mb)});
  return with(own, {"--seed", "--glob", "--puzzle"}, s);
}

/// Does the same for a command that runs people's programs.
std::vector<Option> with_programs(std::vector<Option> own, const Names& shared, Settings& s) {
  grading::Programs& programs = s.programs;
  own.insert(own.end(),
             {repeated_option("--program", "LINE",
                              "A command as one argument, such as 'python3 a.py'", programs.lines),
              seconds_option("--timeout", "The CPU time that one run may take (default: 2)",
                             programs.cpu_seconds),
              count_option("--memory", "MB", "The resident memory that it may use (default: any)",
                           1, 1 << 20, programs.memory_mb)});
  return with(own, shared, s);
}

Definition solve_command(Settings& s) {
  const auto run = [&s] {
    return status_of(
        report::print_answers(s.batch, s.batch.paths.empty() ? "-" : s.batch.paths[0]));
  };
  return {"Without FILE it reads standard input. Several cases give their answers in order.",
          {"[FILE]", 0, 1},
          with({}, {"--puzzle", "--kernel", "--isa", "--threads"}, s),
          "gridbfs solve input.txt",
          run};
}

Definition batch_command(Settings& s) {
  BatchOptions& batch = s.batch;
  const auto run = [&]() -> int {
    if (batch.force && batch.out.empty()) throw UsageError("--force goes with --out");
    if (!batch.ext.empty() && batch.out.empty() && !batch.check)
      throw UsageError("--ext goes with --out or --check");
    const BatchSummary summary =
        report::report_batch(batch, report::format_named(s.format), s.report);
    return summary.write_failures > 0 || summary.stopped ? kCannotRun
                                                         : status_of(summary.failures == 0);
  };
  return {
      "It prints a row for each case, in the order of the paths, with 2 before 10. A bad file gets "
      "an\n"
      "error, and the others are still solved. It can also write or check the answer files.",
      {"PATH...", 1, Operands::kAny},
      with(
          {choice_option("--format", "FORMAT", "The report's form", {"text", "jsonl", "csv"},
                         s.format),
           list_option("--fields",
                       "More for each row: values (the input), route (the meals or the path)",
                       {"values", "route"}, batch.fields),
           text_option("--report", "FILE", "Write the report here, whole or not at all", s.report),
           switch_option("--check", "Judge the answer files that lie with the inputs", batch.check),
           text_option("--out", "DIR", "Write answer files into a mirror of the inputs", batch.out),
           text_option("--ext", "ENDING", "The ending of the answer files, such as ans", batch.ext),
           switch_option("--force", "With --out, replace the answer files that are wrong",
                         batch.force),
           shard_option(batch)},
          {"--glob", "--puzzle", "--kernel", "--isa", "--threads"}, s),
      "gridbfs batch tests/ --out tests/ --format jsonl --report report.jsonl",
      run};
}

Definition show_command(Settings& s) {
  const auto run = [&s] {
    return status_of(report::show_case(s.batch, s.batch.paths[0], s.case_number));
  };
  return {"For shark it shows the order of the meals, and for tiles the floor with its path.",
          {"FILE", 1, 1},
          with({text_option("--out", "FILE", "Write an SVG picture", s.batch.out),
                count_option("--case", "K", "Which of several cases, from 1 (default: 1)", 1,
                             INT32_MAX, s.case_number)},
               {"--puzzle", "--kernel", "--isa"}, s),
          "gridbfs show input.txt --out route.svg",
          run};
}

Definition compare_command(Settings& s) {
  compare::Options& timing = s.timing;
  const Names kernels = core::kernel_names(core::puzzles());
  const auto run = [&] { return status_of(compare::compare(s.batch, timing, s.format, s.seed)); };
  return {
      "It checks the kernels' answers, and then times them in turns on one thread. With no PATH\n"
      "it generates every family of inputs, and shows which kernel wins each on this CPU. With\n"
      "several sizes, it shows from which size on a kernel wins.",
      {"[PATH...]", 0, Operands::kAny},
      with_timing(
          {list_option("--kernels", "The kernels (default: all)", kernels, timing.kernels),
           repeated_option("--plugin", "FILE",
                           "Your own kernel, as a shared library; may be repeated", timing.plugins),
           list_option("--family", "With no PATH: the families (default: all)",
                       core::family_names(core::puzzles()), timing.families),
           sizes_option("With no PATH: the sizes (default: the contest's largest)", timing.sizes),
           switch_option("--by-size", "Time the cases of each size apart", timing.by_size),
           count_option("--slowest", "K", "Also time each case alone, and list the slowest", 1,
                        1'000'000, timing.method.slowest),
           text_option("--baseline", "NAME",
                       "The kernel that speed-ups are over (default: the ladder's lowest)",
                       timing.method.baseline, kernels),
           list_option("--isa", "Instruction sets, or all (default: the CPU's best)", isa_names(),
                       timing.isas),
           count_option("--repetitions", "R",
                        "Timings of each kernel (default: 9, or 6 with no PATH)", 1, 1000,
                        timing.method.repetitions),
           seconds_option("--budget",
                          "Leave out a kernel that needs more for one pass (default: 3)",
                          timing.method.budget_seconds),
           choice_option("--format", "FORMAT", "The result's form", {"text", "json", "csv"},
                         s.format),
           text_option("--chart", "FILE", "Also write an SVG chart", timing.chart)},
          s),
      "gridbfs compare boards --kernels copy-map,reset-buffer,epoch",
      run};
}

Definition profile_command(Settings& s) {
  compare::Options& timing = s.timing;
  const auto run = [&] { return status_of(compare::profile(s.batch, timing, s.seed)); };
  return {"It loads the data once, and then does nothing but solve it, on one thread.",
          {"PATH...", 1, Operands::kAny},
          with_timing(
              with({repeated_option("--plugin", "FILE", "Your own kernel, as a shared library",
                                    timing.plugins),
                    switch_option("--no-check", "Run the plugin at once and unjudged, as for gdb",
                                  timing.no_check),
                    seconds_option("--seconds", "How long, for each puzzle (default: 5)",
                                   timing.seconds),
                    count_option("--passes", "K", "Solve the data exactly this often instead", 1,
                                 1'000'000'000, timing.passes)},
                   {"--kernel", "--isa"}, s),
              s),
          "perf record gridbfs profile boards --kernel copy-map",
          run};
}

Definition kernels_command(Settings& s) {
  const auto run = [&s] {
    compare::list_kernels(s.batch.puzzle, s.format);
    return kOk;
  };
  return {"Each has its idea, its size limit, and the instruction sets that this CPU can run.",
          {},
          {choice_option("--format", "FORMAT", "The list's form", {"text", "json"}, s.format),
           text_option("--puzzle", "NAME", "List only this puzzle's kernels", s.batch.puzzle,
                       core::names_of(core::puzzles()))},
          "gridbfs kernels --format json",
          run};
}

Definition gen_command(Settings& s) {
  grading::GenOptions& gen = s.gen;
  std::string description =
      "The same arguments give the same bytes on every platform. The families:";
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& one : puzzle.families)
      description += fmt::format("\n  {} {:<9} {}", puzzle.name, one.name, one.description);
  }
  const auto run = [&] {
    const core::Puzzle& puzzle = core::puzzle_named(s.batch.paths[0]);
    if (gen.suite && s.batch.out.empty()) throw UsageError("--suite needs --out DIR");
    if (gen.suite &&
        (!gen.family.empty() || gen.size != 0 || gen.count != 1 || s.seed != 1 || gen.unique))
      throw UsageError(
          "the suite is fixed, so --suite takes no --family, --size, --count, --seed or --unique");
    grading::generate(puzzle, gen, s.seed, s.batch);
    return kOk;
  };
  constexpr int kMost = 100'000'000;
  return {
      description,
      {"PUZZLE", 1, 1, core::names_of(core::puzzles())},
      with({text_option("--family", "NAME", "The family (default: the puzzle's first)", gen.family,
                        core::family_names(core::puzzles())),
            count_option("--size", "N", "The size (default: the contest's largest)", 1, kMost,
                         gen.size),
            count_option("--count", "K", "How many cases (default: 1)", 1, kMost, gen.count),
            switch_option("--unique", "Pass over a case that repeats an earlier one", gen.unique),
            text_option("--out", "DIR", "Write a file for each case (default: all to stdout)",
                        s.batch.out),
            switch_option("--suite", "Write the puzzle's test suite, with answers, into --out",
                          gen.suite)},
           {"--seed", "--threads"}, s),
      "gridbfs gen shark --family feast --size 20 --count 1000 --seed 1 --out boards",
      run};
}

Definition audit_command(Settings& s) {
  return {
      "For each mistake that solutions are known to make, it counts the cases that expose it, and\n"
      "names the smallest. It also finds duplicates. The exit status is 1 if a mistake survives.",
      {"PATH...", 1, Operands::kAny},
      with({switch_option("--duplicates", "List every duplicate, and try no mistakes",
                          s.duplicates)},
           {"--glob", "--puzzle", "--threads"}, s),
      "gridbfs audit tests/",
      [&s] { return status_of(grading::audit(s.batch, s.duplicates)); }};
}

Definition validate_command(Settings& s) {
  const auto is_kattis = [&s](auto&&... /*any*/) { return s.protocol == "kattis"; };
  const auto run = [&s, is_kattis] {
    // A Kattis package may pass arguments of its own, such as max_n=10.
    std::erase_if(s.batch.paths, [&](const std::string& path) {
      return is_kattis() && path != "-" && !id_of(path);
    });
    if (s.batch.paths.empty()) s.batch.paths = {"-"};
    refuse_to_overwrite_input("--testOverviewLogFileName", s.report);
    if (!s.report.empty()) save_in_place(s.report, "");
    const bool is_valid = grading::validate(s.batch);
    if (is_kattis()) return is_valid ? kKattisAccepted : kKattisRejected;
    return status_of(is_valid);
  };
  return {
      "That is one case within the contest bounds, single spaces, LF and a final newline.\n"
      "Without PATH it reads standard input. The kattis protocol exits 42 or 43.",
      {"[PATH...]", 0, Operands::kAny, {}, is_kattis},
      with({choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis"}, s.protocol),
            text_option("--testOverviewLogFileName", "FILE",
                        "Write testlib's overview, which lists no bounds", s.report),
            ignored_option("--testMarkupFileName", "FILE"), ignored_option("--testCase", "K"),
            ignored_option("--testCaseFileName", "FILE")},
           {"--testset", "--group", "--puzzle", "--glob", "--threads"}, s),
      "gridbfs validate tests/",
      run};
}

Definition judge_command(Settings& s) {
  const auto run = [&s] {
    return status_of(
        grading::judge(s.programs, s.fail_fast, report::format_named(s.format), s.batch));
  };
  return {
      "It runs COMMAND, without a shell, once for each case, and gives the verdict AC, WA, TLE,\n"
      "MLE or RE. Any shortest path is accepted. For a program that fails, it names the smallest\n"
      "failing case and any known mistake. The exit status is 0 only if every verdict is AC.\n"
      "It is no sandbox: a program can do whatever you can, so run only those that you trust.",
      {"PATH... [-- COMMAND...]", 1, Operands::kAny, {}, {}, &s.programs.words},
      with_programs(
          {choice_option("--format", "FORMAT", "A table, or a row for each run",
                         {"text", "jsonl", "csv"}, s.format),
           switch_option("--fail-fast", "Go from small to large, and drop a program that fails",
                         s.fail_fast)},
          {"--glob", "--puzzle", "--threads"}, s),
      "gridbfs judge tests/ --program ./fast --program 'python3 slow.py'",
      run};
}

Definition stress_command(Settings& s) {
  const auto run = [&s] {
    s.programs.words = {s.batch.paths.begin() + 1, s.batch.paths.end()};
    return status_of(grading::stress(core::puzzle_named(s.batch.paths[0]), s.programs, s.cases,
                                     s.seed, s.batch));
  };
  return {
      "It runs COMMAND, without a shell, on the puzzle's test suite and then on generated inputs.\n"
      "If the program fails, it shows a small input on which it does, names the mistake if it is\n"
      "a known one, and exits with status 1. It is no sandbox: run only programs that you trust.",
      {"PUZZLE [-- COMMAND...]", 1, Operands::kAny, core::names_of(core::puzzles())},
      with_programs(
          {text_option("--out", "FILE", "Save the failing input", s.batch.out),
           count_option("--cases", "K", "Generated inputs (default: 1000, or as many as fit 20 s)",
                        1, 1'000'000'000, s.cases)},
          {"--seed", "--threads"}, s),
      "gridbfs stress shark --out failing.in -- python3 solution.py",
      run};
}

Definition check_command(Settings& s) {
  const auto run = [&s] {
    const std::optional<Verdict> verdict = grading::check(s.protocol, s.batch);
    if (!verdict) return kJudgeFailure;
    if (s.protocol == "kattis") return verdict->accepted() ? kKattisAccepted : kKattisRejected;
    if (s.protocol == "cms" || verdict->accepted()) return 0;
    return verdict->kind == Verdict::Kind::wrong ? 1 : 2;
  };
  const auto is_operand = [&s](const std::string& argument) {
    return s.protocol != "testlib" || grading::is_appes(argument);
  };
  return {
      "Any shortest path is accepted, and the first fault is named. By protocol:\n"
      "  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]: exit 0 right, 1 wrong, 2 malformed\n"
      "  kattis   INPUT ANSWER FEEDBACK_DIR, the output on stdin: exit 42 accepted, 43 wrong\n"
      "  cms      INPUT ANSWER OUTPUT: exit 0, and the score 1.0 or 0.0 on stdout\n"
      "A bad input, a wrong ANSWER or a wrong call is a judge failure: exit 3.",
      {"INPUT OUTPUT [ANSWER]", 2, Operands::kAny, {}, is_operand},
      with({choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis", "cms"},
                          s.protocol)},
           {"--puzzle", "--kernel", "--isa", "--threads", "--testset", "--group"}, s),
      "gridbfs check 1.in my-output.txt",
      run};
}

Definition manual_command(Settings& s) {
  const auto run = [&forms = s.batch.paths] {
    if (forms[0] != "man" && forms[0] != "bash") throw UsageError("the forms are man and bash");
    print(forms[0] == "man" ? man_page() : bash_completion());
    return kOk;
  };
  return {"The packages install both.",
          {"man|bash", 1, 1, {"man", "bash"}},
          {},
          "source <(gridbfs manual bash)",
          run};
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
