#include <cerrno>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/run/engine.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/escape.hpp"

namespace gridbfs::cli {
namespace {

/// testlib's number, and no verdict in the other two protocols.
constexpr int kJudgeFailure = 3;

struct Settings {
  std::string protocol = "testlib";
  std::string puzzle;
  std::string kernel;
  std::string isa;
  int threads = 0;
};

struct Files {
  std::string input;
  std::string output;
  std::string answer;   ///< may be empty
  std::string message;  ///< where the protocol wants it; may be empty
};

Files files_of(const std::string& protocol, std::vector<std::string> paths) {
  const std::size_t count = paths.size();
  paths.resize(std::max<std::size_t>(count, 4));
  if (protocol == "kattis") {  // a problem's validator flags may follow
    if (count < 3) throw UsageError("the kattis protocol takes INPUT ANSWER FEEDBACK_DIR");
    return {paths[0], "-", paths[1], batch::as_prefix(paths[2]) + "judgemessage.txt"};
  }
  if (protocol == "cms") {
    if (count != 3) throw UsageError("the cms protocol takes INPUT ANSWER OUTPUT");
    return {paths[0], paths[2], paths[1], {}};
  }
  if (count > 4) throw UsageError("the testlib protocol takes INPUT OUTPUT [ANSWER [REPORT]]");
  return {paths[0], paths[1], paths[2], paths[3]};
}

/// The verdict on the output. Throws std::runtime_error if the fault is the judge's.
Verdict judge(const Settings& settings, const Files& files) {
  batch::Engine engine(core::Selection(settings.puzzle, settings.kernel, settings.isa),
                       settings.threads);
  batch::FileSource input(files.input);
  std::optional<batch::FileSource> answer;
  text::Checker of_answer;
  if (!files.answer.empty()) of_answer.open(answer.emplace(files.answer));

  // A program that wrote no file is the contestant's fault.
  const bool has_output = files.output == "-" || batch::id_of(files.output);
  std::optional<batch::FileSource> output;
  text::Checker of_output;
  if (has_output) of_output.open(output.emplace(files.output));

  text::CaseReader reader = engine.new_reader();
  try {
    engine.stream(input, reader, false, [&](const batch::Piece& piece) {
      for (std::size_t k = 0; k < piece.grids().size(); ++k) {
        const auto judge_with = [&](text::Checker& checker) {
          if (!checker.overall().accepted()) return;
          checker.judge(*piece.puzzle, piece.grids()[k], piece.answer(k), piece.is_last(k));
        };
        if (answer) judge_with(of_answer);
        if (output) judge_with(of_output);
      }
    });
  } catch (const InputError& error) {
    throw std::runtime_error(batch::describe(input.path(), error));
  }
  if (!of_answer.overall().accepted()) {
    throw std::runtime_error(
        fmt::format("the answer file {} is wrong: {}", files.answer, of_answer.overall().reason));
  }
  if (has_output) return of_output.overall();
  return {Verdict::Kind::malformed, batch::FileError(files.output, "read", ENOENT).what()};
}

int check(const Settings& settings, const std::vector<std::string>& paths) {
  const Files files = files_of(settings.protocol, paths);
  refuse_to_overwrite_input("the report", files.message);
  for (const std::string& judged : {files.output, files.answer}) {
    const std::optional<batch::FileId> id = batch::id_of(judged);
    if (id && id == batch::id_of(files.message) && std::filesystem::is_regular_file(judged)) {
      throw UsageError(
          fmt::format("the report {} would overwrite a file that is judged", files.message));
    }
  }
  const auto tell = [&](const std::string& message) {
    if (!files.message.empty()) save(files.message, text::printable(message) + '\n');
    say(message);
  };
  Verdict verdict;
  try {
    verdict = judge(settings, files);
  } catch (const std::runtime_error& error) {
    tell(fmt::format("judge failure: {}", error.what()));
    return kJudgeFailure;
  }
  const bool wrong = verdict.kind == Verdict::Kind::wrong;
  tell(verdict.accepted() ? "accepted"
                          : (wrong ? "wrong answer: " : "malformed output: ") + verdict.reason);
  if (settings.protocol == "kattis") return verdict.accepted() ? 42 : 43;
  if (settings.protocol == "cms") {
    print(verdict.accepted() ? "1.0\n" : "0.0\n");
    return 0;
  }
  if (verdict.accepted()) return 0;
  return wrong ? 1 : 2;
}

}  // namespace

Command check_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "check",
      .summary = "Judge an output, as a contest's checker",
      .description =
          "Any shortest path is accepted, and the first fault is named. By protocol:\n"
          "  testlib  INPUT OUTPUT [ANSWER [REPORT]]: exit 0 accepted, 1 wrong, 2 malformed\n"
          "  kattis   INPUT ANSWER FEEDBACK_DIR, the output on stdin: exit 42 accepted, 43 wrong\n"
          "  cms      INPUT ANSWER OUTPUT: exit 0, and the score 1.0 or 0.0 on stdout\n"
          "A bad input, a wrong ANSWER or a wrong call is a judge failure: exit 3.",
      .operands = {"INPUT OUTPUT [ANSWER]", 2, Operands::kAny},
      .options = {choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis", "cms"},
                                settings->protocol),
                  puzzle_option(settings->puzzle), kernel_option(settings->kernel),
                  isa_option(settings->isa), threads_option(settings->threads)},
      .example = "gridbfs check 1.in my-output.txt",
      .run = [settings](const auto& paths) { return check(*settings, paths); },
      .cannot_run = kJudgeFailure,
  };
}

}  // namespace gridbfs::cli
