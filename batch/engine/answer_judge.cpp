#include "batch/engine/answer_judge.hpp"

namespace gridbfs::batch {

void AnswerJudge::expect(const AnswerPlace& place) {
  if (place.exists()) announce(place.file(), files_);
}

void AnswerJudge::clear() {
  close();
  files_.clear();
}

void AnswerJudge::open(const AnswerPlace& place) {
  place_ = &place;
  error_.clear();
  try {
    source_ = open_file(place.file(), &files_);
    checker_.open(*source_);
    source_->verify(Extent::kToTheEnd);
  } catch (const FileError& failure) {
    error_ = failure.what();
  }
}

void AnswerJudge::close() {
  place_ = nullptr;
  source_.reset();
}

Mark AnswerJudge::judge(const SolvedCases& cases, std::size_t k) {
  if (error_.empty()) {
    try {
      const Verdict verdict =
          checker_.judge(*cases.puzzle, cases.grids[k], cases.answer(k), cases.ends_file(k));
      if (verdict.accepted()) return {Status::match};
      return {Status::mismatch, fmt::format("{}: {}", place_->path(), verdict.reason)};
    } catch (const FileError& failure) {
      error_ = failure.what();
    }
  }
  return {Status::error, error_};
}

}  // namespace gridbfs::batch
