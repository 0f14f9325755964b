#include "batch/engine/answer_files.hpp"

#include "batch/discovery/contents.hpp"
#include "kernels/core/cross_check.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch {
namespace {

void write_into(AtomicFile& file, core::AnswerView answer) {
  text::write_answer(answer, [&](std::string_view text) { file.write(text); });
}

/// An accepted old file confirms the number in our answer. Our path may differ from that file's,
/// so the path needs this check of its own.
bool has_valid_path(const SolvedCases& cases, std::size_t k) {
  const core::AnswerView answer = cases.answer(k);
  return answer.path.empty() ||
         text::is_accepted(*cases.puzzle, cases.grids[k], answer, text::format_answer(answer));
}

}  // namespace

void AnswerFiles::read_ahead(const Entry& input) {
  if (input.answer != nullptr && input.answer->exists())
    queue_read_ahead(input.answer->file(), read_ahead_);
}

void AnswerFiles::clear() {
  old_file_.reset();
  read_ahead_.clear();
  new_file_.reset();
  cleaned_directory_ = nullptr;
}

void AnswerFiles::process(const Entry& input, const SolvedCases& cases, std::size_t ignored_lines,
                          std::vector<CaseVerdict>& verdicts, BatchSummary& counts) {
  verdicts.clear();
  if (input.answer == nullptr) return;
  if (cases.first_number == 1) {
    open_old_file(input);
    if (settings_.writes) open_new_file(input);
  }
  verdicts.resize(cases.size());
  for (std::size_t k = 0; k < cases.size(); ++k) {
    if (input.answer->exists()) {
      verdicts[k] = judge(input, cases, k);
    } else if (settings_.writes) {
      verdicts[k] = write_new(cases, k, counts);
    } else {
      verdicts[k] = {Status::missing, fmt::format("{}: no answer file; expected {}", input.path(),
                                                  input.answer->path())};
    }
  }
  if (!settings_.may_replace_answer_of(input)) return;
  // A later case may show that the old file is wrong, and these cases will be gone by then.
  if (is_old_wrong_ || !cases.is_last) write_replacement(input, cases);
  for (const core::Grid grid : cases.grids) largest_n_ = std::max(largest_n_, grid.n);
  if (!is_old_wrong_ || !cases.is_last) return;
  const std::string error = replace(input, ignored_lines, counts);
  has_replaced_ = error.empty();
  if (!has_replaced_) verdicts.back() = {Status::error, error};
}

void AnswerFiles::open_old_file(const Entry& input) {
  old_file_.reset();
  read_error_.clear();
  is_old_wrong_ = false;
  if (!input.answer->exists()) return;
  try {
    old_file_ = open_file(input.answer->file(), &read_ahead_);
    checker_.open(*old_file_);
    old_file_->verify(Extent::kToTheEnd);
  } catch (const FileError& error) {
    read_error_ = error.what();
  }
}

void AnswerFiles::open_new_file(const Entry& input) {
  new_file_.reset();
  write_error_.clear();
  largest_n_ = 0;
  has_replaced_ = false;
  const AnswerDirectory& directory = *input.answer->directory;
  if (!directory.is_writable) return;
  if (&directory != cleaned_directory_) {
    cleaned_directory_ = &directory;
    for (const std::string_view name : directory.data->listing.hidden)
      AtomicFile::remove_if_stale(directory.path.prefix, name);
  }
  new_file_.emplace(input.answer->path());
}

/// Judges the old file's next answer against case k.
CaseVerdict AnswerFiles::judge(const Entry& input, const SolvedCases& cases, std::size_t k) {
  if (!read_error_.empty()) return {Status::error, read_error_};
  try {
    const Verdict verdict =
        checker_.judge(*cases.puzzle, cases.grids[k], cases.answer(k), cases.ends_file(k));
    if (verdict.accepted()) return {Status::match};
    is_old_wrong_ = true;
    return {Status::mismatch, fmt::format("{}: {}", input.answer->path(), verdict.reason)};
  } catch (const core::KernelError& fault) {
    throw fault.in(input.path(), cases.first_number + k);
  } catch (const FileError& error) {
    read_error_ = error.what();
    return {Status::error, read_error_};
  }
}

/// Appends case k to an answer file that did not exist. The last case gives the file its name.
CaseVerdict AnswerFiles::write_new(const SolvedCases& cases, std::size_t k, BatchSummary& counts) {
  if (!new_file_) return {};
  CaseVerdict verdict;
  try {
    write_into(*new_file_, cases.answer(k));
    if (!cases.ends_file(k)) return {};
    if (new_file_->create()) {
      ++counts.written;
    } else {
      verdict = {Status::error,
                 new_file_->path() + ": another file has taken this name; it was kept"};
    }
  } catch (const FileError& error) {
    verdict = {Status::error, error.what()};
    ++counts.write_failures;
  }
  new_file_.reset();
  return verdict;
}

/// Appends the cases to the file that may replace the old one. Each answer is confirmed first: by
/// the old file for as long as that is right, and then by a cross-check with the reference solver.
void AnswerFiles::write_replacement(const Entry& input, const SolvedCases& cases) {
  for (std::size_t k = 0; k < cases.size() && new_file_; ++k) {
    try {
      if (is_old_wrong_ || !has_valid_path(cases, k))
        core::cross_check(*cases.puzzle, cases.grids[k], cases.answer(k));
      write_into(*new_file_, cases.answer(k));
    } catch (const core::KernelError& fault) {
      throw fault.in(input.path(), cases.first_number + k);
    } catch (const FileError& error) {
      write_error_ = error.what();  // Not reported yet, since the old file may prove right.
      new_file_.reset();
    }
  }
}

/// Replaces the old file with the new one. Returns an error message, or "" on success.
std::string AnswerFiles::replace(const Entry& input, std::size_t ignored_lines,
                                 BatchSummary& counts) {
  if (const std::string_view reason = reason_to_keep(input); !reason.empty())
    return fmt::format("{}: this is {}, so it was not replaced", input.answer->path(), reason);
  // The old file may be the right answer to another problem, whose inputs can parse as a case of
  // N=1, or as a small case among lines of text.
  if (largest_n_ < 2 || ignored_lines > 0) {
    return fmt::format(
        "{}: not replaced, since {} may be another problem's input (every case has "
        "N=1, or lines were ignored); delete the answer file to have it written",
        input.answer->path(), input.path());
  }
  try {
    if (new_file_) new_file_->replace();
  } catch (const FileError& error) {
    write_error_ = error.what();
  }
  if (write_error_.empty()) {
    ++counts.written;
  } else {
    ++counts.write_failures;
  }
  return write_error_;
}

/// Describes the file at the answer's path if it must never be replaced, and otherwise returns "".
std::string_view AnswerFiles::reason_to_keep(const Entry& input) const {
  constexpr std::string_view kCompressed = "a compressed or archived file";
  FileRef file = input.answer->file();
  file.bytes = {};  // The cached bytes may be out of date.
  if (file.member != nullptr) return kCompressed;
  if (!input.answer->directory->is_writable) return "outside the directory of --out";
  const std::optional<FileId> id = id_of(file.path());
  if (!id) return {};
  if (id == id_of(input.path()) || settings_.arguments.is_named(*id)) return "an input";
  const TextShape shape = shape_of(file);
  if (shape.looks_like_input) return "an input";
  if (shape.has_rows && !iends_with_any(file.name, {".out", ".ans", ".sol"}))
    return "perhaps an input without its size line";
  if (is_compressed_name(file.name)) return kCompressed;
  return is_binary(file) ? "a binary file" : "";
}

}  // namespace gridbfs::batch
