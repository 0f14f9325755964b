#include "batch/engine/large_files.hpp"

#include "batch/engine/row_maker.hpp"
#include "batch/parallel/spill_buffer.hpp"

namespace gridbfs::batch {
namespace {

/// A record is copied into a row, and that into a text, which is up to three times as long.
constexpr std::size_t kCopiesOfARecord = 5;

std::unique_ptr<FileStream> open_stream(Resources& resources, const FileRules& rules,
                                        const Entry& input) {
  const auto prepare = [&input, fields = rules.fields](Piece& piece) {
    begin_record(piece.result, piece.cases, fields);
    if (input.answer == nullptr) piece.space.reset();
  };
  return std::make_unique<FileStream>(resources, open_file(input), rules.wanted_for(input),
                                      prepare);
}

std::optional<Refusal> make_rows(Resources& resources, const FileRules& rules, const Entry& input,
                                 FileStream& stream, const Emit& emit) {
  struct Unmade {
    std::string record;
    FileFacts facts;
    Budget::Share share;
    Rows rows{};
  };
  FileFacts facts;
  Rows owed;  // It has the counts and the bytes that the next rows are to carry.
  Ordered<Unmade> unmade(
      resources.pool,
      [&](Unmade& one) { RowMaker(rules).add(input, one.record, one.facts, one.rows); },
      [&](Unmade& one) { emit(one.rows); });
  Hold hold(stream.source().path(), resources.budget, [&](std::string record) {
    if (resources.is_stopped()) return;
    Budget::Share share = unmade.make_room(resources.budget, kCopiesOfARecord * record.size());
    unmade.push({std::move(record), facts, std::move(share), std::exchange(owed, {})});
  });
  // Whether an answer was replaced is known only at the end, so then even a pipe's rows must wait.
  const bool waits = !stream.source().is_pipe() || rules.may_replace_answer_of(input);

  AnswerFiles answers(rules);
  std::vector<Mark> marks;
  std::optional<Refusal> refusal = stream.finish([&](Piece& piece) {
    answers.take(input, piece.cases, piece.warnings.count(), marks, owed.counts);
    end_record(piece.result, piece.cases, marks);
    piece.space.reset();
    facts = {std::move(piece.warnings), answers.has_replaced()};
    if (piece.cases.is_last || !waits) {
      owed.bytes = piece.bytes;
      hold.release();
    } else {
      Rows progress{.bytes = piece.bytes};
      emit(progress);
    }
    hold.add(std::move(piece.result));
  });
  unmade.finish();
  if (owed.counts.written > 0) emit(owed);  // A stop has come between the answer file and its rows.
  return refusal;
}

}  // namespace

std::size_t memory_for(const Part& part, Fields fields) {
  return (fields.any() ? kCopiesOfARecord : 1) * memory_for_text(part.file_bytes);
}

void begin_large_file(Resources& resources, const FileRules& rules, Part& part) {
  if (!part.file || !part.file->is_regular || resources.is_stopped()) return;
  try {
    part.stream = open_stream(resources, rules, *part.file);
    part.stream->begin(part.share);
  } catch (const std::exception&) {
    part.stream.reset();  // The caller has more room, and it tells what is wrong.
  }
  if (part.stream && !part.stream->is_long()) {
    finish_large_file(resources, rules, part, [&](Rows& rows) { part.rows = std::move(rows); });
  } else if (part.stream && !part.stream->source().may_wait()) {
    part.stream.reset();
  }
  // Only rows with fields are large enough to count.
  if (part.file || !rules.fields.any()) part.share = {};
}

void finish_large_file(Resources& resources, const FileRules& rules, Part& part, const Emit& emit) {
  const Entry& input = *part.file;
  std::optional<Refusal> refusal;
  Rows rows;
  try {
    if (!part.stream) part.stream = open_stream(resources, rules, input);
  } catch (...) {
    refusal = current_refusal(input.path());
  }
  try {
    if (part.stream) refusal = make_rows(resources, rules, input, *part.stream, emit);
  } catch (const TemporaryFileError&) {
    refusal = current_refusal(input.path());
  }
  if (refusal) {
    RowMaker(rules).refuse(input, *refusal, rows);
    emit(rows);
  }
  part.stream.reset();
  part.file.reset();
}

}  // namespace gridbfs::batch
