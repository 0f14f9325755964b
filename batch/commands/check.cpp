// `check`: gridbfs as the output checker of a contest system.
#include <cerrno>
#include <filesystem>

#include "batch/commands/grading.hpp"
#include "batch/discovery/overwrite.hpp"
#include "batch/engine/file_stream.hpp"
#include "batch/engine/loader.hpp"
#include "batch/system/terminal.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::grading {
namespace {

struct Files {
  std::string input;
  std::string output;
  std::string answer;   ///< may be empty
  std::string message;  ///< the file for the checker's message; may be empty
  bool xml = false;
};

Files files_of(const std::string& protocol, std::vector<std::string> paths) {
  const std::size_t count = paths.size();
  paths.resize(std::max<std::size_t>(count, 5));
  if (protocol == "kattis") {  // a problem's validator flags may follow
    if (count < 3) throw UsageError("the kattis protocol takes INPUT ANSWER FEEDBACK_DIR");
    return {paths[0], "-", paths[1], as_prefix(paths[2]) + "judgemessage.txt"};
  }
  if (protocol == "cms") {  // an output-only task may pass more
    if (count < 3) throw UsageError("the cms protocol takes INPUT ANSWER OUTPUT");
    return {paths[0], paths[2], paths[1], {}};
  }
  if (count > 5 || (count == 5) != is_appes(paths[count - 1]))
    throw UsageError("the testlib protocol takes INPUT OUTPUT [ANSWER [REPORT [-appes]]]");
  return {paths[0], paths[1], paths[2], paths[3], count == 5};
}

/// Returns the message as testlib's XML report. The text is kept to ASCII, so that the declared
/// encoding is correct.
std::string appes_xml(std::string_view outcome, std::string_view message) {
  std::string ascii;
  text::for_each_character(text::xml_text(message), [&](char32_t code, std::string_view bytes) {
    ascii += code < 0x80 ? std::string(bytes) : fmt::format("&#{};", static_cast<unsigned>(code));
  });
  return fmt::format(
      R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = "{}">{}</result>)", outcome,
      ascii);
}

/// Returns null for a missing output file, which is the contestant's failure and not the judge's.
/// The output is decompressed only if its path has a compression extension: detection by magic
/// number would let a program evade an output size limit.
std::unique_ptr<ByteSource> open_if_it_exists(const std::string& path) {
  try {
    const bool is_plain = !is_compressed_name(path) && (path == "-" || id_of(path));
    return is_plain ? open_stored({.name = path, .is_regular = false}) : open_path(path);
  } catch (const FileError& error) {
    if (error.code() != ENOENT && error.code() != ENOTDIR) throw;
    return nullptr;
  }
}

void judge_until_wrong(text::Checker& checker, const std::string& input, const SolvedCases& cases) {
  for (std::size_t k = 0; k < cases.size() && checker.overall().accepted(); ++k) {
    try {
      checker.judge(*cases.puzzle, cases.grids[k], cases.answer(k), cases.ends_file(k));
    } catch (const core::KernelError& error) {
      throw error.in(input, cases.first_number + k);
    }
  }
}

/// Returns the verdict on the output, and stores the input's warnings. Throws on a judge failure.
Verdict judge_output(const std::string& protocol, const Files& files, const BatchOptions& options,
                     std::vector<Warning>& warnings) {
  Resources resources(options);
  const std::unique_ptr<ByteSource> answer =
      files.answer.empty() ? nullptr : open_path(files.answer);
  text::Checker answer_checker;
  if (answer) answer->verify(Extent::kToTheEnd);
  if (answer) answer_checker.open(*answer);
  // Kattis and CMS require an answer file even where a checker needs none, so it may be empty.
  const bool has_answer = answer && (protocol == "testlib" || !answer_checker.is_at_end());

  const std::unique_ptr<ByteSource> output = open_if_it_exists(files.output);
  text::Checker output_checker;
  if (output) output->verify(Extent::kToTheEnd);
  if (output) output_checker.open(*output);

  FileStream input(resources, open_path(files.input), {});
  const std::optional<ReadError> error = input.finish([&](const CaseBlock& piece) {
    if (has_answer) judge_until_wrong(answer_checker, input.source().path(), piece.cases);
    if (output) judge_until_wrong(output_checker, input.source().path(), piece.cases);
    warnings = piece.warnings.first();
  });
  if (error) throw std::runtime_error(message_or_rethrow(*error));
  if (!answer_checker.overall().accepted())
    throw RunError("the answer file {} is wrong: {}", files.answer,
                   answer_checker.overall().reason);
  if (output) return output_checker.overall();
  return {Verdict::Kind::malformed, FileError(files.output, "read", ENOENT).what()};
}

}  // namespace

bool is_appes(const std::string& argument) { return argument == "-appes" || argument == "-APPES"; }

std::optional<Verdict> check(const std::string& protocol, const BatchOptions& options) {
  const Files files = files_of(protocol, options.paths);
  require_no_test_at("the report", files.message);
  for (const std::string& judged : {files.output, files.answer}) {
    const std::optional<FileId> id = id_of(judged);
    if (id && id == id_of(files.message) && std::filesystem::is_regular_file(judged))
      throw UsageError("the report {} would overwrite a file that is judged", files.message);
  }
  const auto report_outcome = [&](std::string_view outcome, const std::string& message) {
    if (!files.message.empty())
      save_in_place(files.message,
                    (files.xml ? appes_xml(outcome, message) : printable(message)) + '\n');
    say(message);
  };
  Verdict verdict;
  std::vector<Warning> warnings;
  try {
    verdict = judge_output(protocol, files, options, warnings);
  } catch (const std::exception& error) {
    report_outcome("fail", fmt::format("judge failure: {}", error.what()));
    return std::nullopt;
  }
  if (protocol == "cms") {  // the contestant sees the message, so it gives nothing away
    say(verdict.accepted() ? "translate:success" : "translate:wrong");
    print(verdict.accepted() ? "1.0\n" : "0.0\n");
  } else if (verdict.accepted()) {
    report_outcome("accepted", "accepted");
  } else if (verdict.kind == Verdict::Kind::wrong) {
    report_outcome("wrong-answer", "wrong answer: " + verdict.reason);
  } else {
    report_outcome("presentation-error", "malformed output: " + verdict.reason);
  }
  // A judge may take the first line for the message, so the warnings come last.
  for (const Warning& warning : warnings) say_warning(shown_path(files.input), warning);
  return verdict;
}

}  // namespace gridbfs::batch::grading
