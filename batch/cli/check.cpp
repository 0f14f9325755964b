#include <cerrno>
#include <filesystem>
#include <memory>

#include <fmt/format.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/run/engine.hpp"
#include "kernels/text/characters.hpp"
#include "kernels/text/checker.hpp"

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
  bool xml = false;
};

bool is_appes(const std::string& argument) { return argument == "-appes" || argument == "-APPES"; }

Files files_of(const std::string& protocol, std::vector<std::string> paths) {
  const std::size_t count = paths.size();
  paths.resize(std::max<std::size_t>(count, 5));
  if (protocol == "kattis") {  // a problem's validator flags may follow
    if (count < 3) throw UsageError("the kattis protocol takes INPUT ANSWER FEEDBACK_DIR");
    return {paths[0], "-", paths[1], batch::as_prefix(paths[2]) + "judgemessage.txt"};
  }
  if (protocol == "cms") {  // an output-only task may pass more
    if (count < 3) throw UsageError("the cms protocol takes INPUT ANSWER OUTPUT");
    return {paths[0], paths[2], paths[1], {}};
  }
  if (count > 5 || (count == 5) != is_appes(paths[count - 1]))
    throw UsageError("the testlib protocol takes INPUT OUTPUT [ANSWER [REPORT [-appes]]]");
  return {paths[0], paths[1], paths[2], paths[3], count == 5};
}

/// testlib's own form. The text is kept to ASCII, so that the encoding it declares is true.
std::string appes_xml(std::string_view outcome, std::string_view message) {
  std::string ascii;
  text::for_each_character(text::xml_text(message), [&](char32_t code, std::string_view bytes) {
    ascii += code < 0x80 ? std::string(bytes) : fmt::format("&#{};", static_cast<unsigned>(code));
  });
  return fmt::format(
      R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = "{}">{}</result>)", outcome,
      ascii);
}

/// The verdict on the output. Throws if the fault is the judge's.
Verdict judge(const Settings& settings, const Files& files) {
  batch::Engine engine(core::Selection(settings.puzzle, settings.kernel, settings.isa),
                       settings.threads);
  batch::FileSource input(files.input);
  std::optional<batch::FileSource> answer;
  text::Checker of_answer;
  if (!files.answer.empty()) of_answer.open(answer.emplace(files.answer));
  // Those two judges need an answer file even where a checker does not, so it may be empty.
  const bool has_answer = answer && (settings.protocol == "testlib" || !of_answer.is_at_end());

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
        if (has_answer) judge_with(of_answer);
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
  const auto tell = [&](std::string_view outcome, const std::string& message) {
    if (!files.message.empty())
      save_in_place(files.message,
                    (files.xml ? appes_xml(outcome, message) : text::printable(message)) + '\n');
    say(message);
  };
  Verdict verdict;
  try {
    verdict = judge(settings, files);
  } catch (const std::exception& error) {
    tell("fail", fmt::format("judge failure: {}", error.what()));
    return kJudgeFailure;
  }
  if (settings.protocol == "cms") {  // the contestant sees the message, so it gives nothing away
    say(verdict.accepted() ? "translate:success" : "translate:wrong");
    print(verdict.accepted() ? "1.0\n" : "0.0\n");
    return 0;
  }
  const bool wrong = verdict.kind == Verdict::Kind::wrong;
  if (verdict.accepted()) {
    tell("accepted", "accepted");
  } else if (wrong) {
    tell("wrong-answer", "wrong answer: " + verdict.reason);
  } else {
    tell("presentation-error", "malformed output: " + verdict.reason);
  }
  if (settings.protocol == "kattis") return verdict.accepted() ? 42 : 43;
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
          "  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]: exit 0 right, 1 wrong, 2 malformed\n"
          "  kattis   INPUT ANSWER FEEDBACK_DIR, the output on stdin: exit 42 accepted, 43 wrong\n"
          "  cms      INPUT ANSWER OUTPUT: exit 0, and the score 1.0 or 0.0 on stdout\n"
          "A bad input, a wrong ANSWER or a wrong call is a judge failure: exit 3.",
      .operands = {"INPUT OUTPUT [ANSWER]",
                   2,
                   Operands::kAny,
                   {},
                   [settings](const std::string& argument) {
                     return settings->protocol != "testlib" || is_appes(argument);
                   }},
      .options = {choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis", "cms"},
                                settings->protocol),
                  puzzle_option(settings->puzzle), kernel_option(settings->kernel),
                  isa_option(settings->isa), threads_option(settings->threads),
                  ignored_option("--testset", "NAME"), ignored_option("--group", "NAME")},
      .example = "gridbfs check 1.in my-output.txt",
      .run = [settings](const auto& paths) { return check(*settings, paths); },
      .cannot_run = kJudgeFailure,
  };
}

}  // namespace gridbfs::cli
