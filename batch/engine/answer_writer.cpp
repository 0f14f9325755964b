#include "batch/engine/answer_writer.hpp"

#include "batch/discovery/contents.hpp"
#include "kernels/core/cross_check.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch {
namespace {

void write_into(AtomicFile& file, core::AnswerView answer) {
  text::write_answer(answer, [&](std::string_view piece) { file.write(piece); });
}

/// An old file that was accepted vouches for the number. A path of ours may be another than its.
bool is_vouched_for(const SolvedCases& cases, std::size_t k) {
  const core::AnswerView answer = cases.answer(k);
  return answer.path.empty() ||
         text::is_accepted(*cases.puzzle, cases.grids[k], answer, text::format_answer(answer));
}

}  // namespace

void AnswerWriter::begin(const Entry& input) {
  input_ = &input;
  file_.reset();
  failure_.clear();
  const AnswerPlace& place = *input.answer;
  if (!place.directory->is_writable) return;
  remove_litter(*place.directory);
  file_.emplace(place.path());
}

void AnswerWriter::clear() {
  file_.reset();
  input_ = nullptr;
  swept_ = nullptr;
}

void AnswerWriter::remove_litter(const AnswerDirectory& directory) {
  if (&directory == swept_) return;
  swept_ = &directory;
  for (const std::string_view name : directory.data->listing.hidden)
    AtomicFile::remove_if_litter(directory.path.prefix, name);
}

void AnswerWriter::write_new(const SolvedCases& cases, std::size_t k, Mark& mark,
                             BatchSummary& counts) {
  if (!file_) return;
  try {
    write_into(*file_, cases.answer(k));
    if (!cases.ends_file(k)) return;
    if (file_->create()) {
      ++counts.written;
    } else {
      mark = {Status::error, file_->path() + ": another file has taken this name; it was kept"};
    }
  } catch (const FileError& failure) {
    mark = {Status::error, failure.what()};
    ++counts.write_failures;
  }
  file_.reset();
}

void AnswerWriter::write_replacement(const SolvedCases& cases, bool is_old_wrong) {
  for (std::size_t k = 0; k < cases.size() && file_; ++k) {
    try {
      if (is_old_wrong || !is_vouched_for(cases, k))
        core::require_second_opinion(*cases.puzzle, cases.grids[k], cases.answer(k));
      write_into(*file_, cases.answer(k));
    } catch (const core::KernelFault& fault) {
      throw fault.in(input_->path(), cases.first_number + k);
    } catch (const FileError& failure) {
      failure_ = failure.what();  // It is no failure yet, since the old file may be right.
      file_.reset();
    }
  }
}

bool AnswerWriter::replace(bool is_surely_puzzle, Mark& mark, BatchSummary& counts) {
  if (const std::string_view reason = reason_to_keep(); !reason.empty()) {
    mark = {Status::error,
            fmt::format("{}: this is {}, so it was not replaced", input_->answer->path(), reason)};
    return false;
  }
  if (!is_surely_puzzle) {
    mark = {Status::error,
            fmt::format("{}: not replaced, since {} may be another problem's input (every case has "
                        "N=1, or lines were ignored); delete the answer file to have it written",
                        input_->answer->path(), input_->path())};
    return false;
  }
  try {
    if (file_) file_->replace();
  } catch (const FileError& failure) {
    failure_ = failure.what();
  }
  if (!failure_.empty()) {
    mark = {Status::error, failure_};
    ++counts.write_failures;
    return false;
  }
  ++counts.written;
  return true;
}

/// Returns what the file in the answer's place is, if it is something that is never replaced.
std::string_view AnswerWriter::reason_to_keep() const {
  FileRef file = input_->answer->file();
  file.bytes = {};  // What counts is what the file holds now.
  if (file.member != nullptr) return "a packed file";
  if (!input_->answer->directory->is_writable) return "outside the directory of --out";
  const std::optional<FileId> id = id_of(file.path());
  if (!id) return {};
  if (id == id_of(input_->path()) || arguments_.is_named(*id)) return "an input";
  const TextShape shape = shape_of(file);
  if (shape.looks_like_input) return "an input";
  if (shape.has_rows && !ends_in_any(file.name, {".out", ".ans", ".sol"}))
    return "perhaps an input without its size line";
  if (is_packed_name(file.name)) return "a packed file";
  return is_binary(file) ? "a binary file" : "";
}

}  // namespace gridbfs::batch
