#include "batch/engine/large_files.hpp"

#include "batch/engine/row_builder.hpp"
#include "batch/parallel/spill_buffer.hpp"

namespace gridbfs::batch {
namespace {

/// A record is copied into a row, and the row into text, which is up to three times as long.
constexpr std::size_t kTextPerRecordByte = 3;
constexpr std::size_t kCopiesOfARecord = 2 + kTextPerRecordByte;

/// A record that is queued for any thread to turn into rows.
struct PendingRows {
  std::string record;
  FileOutcome outcome;
  Budget::Reservation reservation;
  Rows rows{};
};

std::unique_ptr<FileStream> open_stream(Resources& resources, const BatchSettings& settings,
                                        const Entry& input) {
  const auto prepare = [&resources, &input, fields = settings.fields](CaseBlock& block) {
    if (fields.any()) block.result = resources.records.take(block.size.values).value_or("");
    begin_record(block.result, block.cases, fields);
    if (input.answer == nullptr) block.workspace.reset();
  };
  return std::make_unique<FileStream>(resources, open_file(input), settings.wanted_for(input),
                                      prepare);
}

/// Without optional fields the buffers are small, and malloc reuses them by itself.
void build_rows(Resources& resources, const BatchSettings& settings, const Entry& input,
                PendingRows& item) {
  const bool is_pooled = settings.fields.any();
  Row row;
  if (is_pooled) {
    row = resources.rows.take(item.record.size()).value_or(Row());
    item.rows.text = resources.row_texts.take(kTextPerRecordByte * item.record.size()).value_or("");
    item.rows.text.clear();
    item.rows.is_text_pooled = true;
  }
  RowBuilder(settings, row).add_cases(input, item.record, item.outcome, item.rows);
  if (!is_pooled) return;
  resources.rows.put(std::move(row));
  resources.records.put(std::move(item.record));
}

std::optional<ReadError> emit_case_rows(Resources& resources, const BatchSettings& settings,
                                        const Entry& input, FileStream& stream,
                                        const EmitRows& emit) {
  FileOutcome outcome;
  Rows pending_counts;  // the counts and the bytes that the next rows will carry
  OrderedQueue<PendingRows> pending(
      resources.pool, [&](PendingRows& item) { build_rows(resources, settings, input, item); },
      [&](PendingRows& item) { emit(item.rows); });
  SpillBuffer buffer(stream.source().path(), resources.budget, [&](std::string record) {
    if (resources.is_stopped()) return;
    Budget::Reservation reservation =
        pending.make_room(resources.budget, kCopiesOfARecord * record.size());
    pending.push(
        {std::move(record), outcome, std::move(reservation), std::exchange(pending_counts, {})});
  });
  // Whether an answer was replaced is known only at the end, so then even a pipe's rows must wait.
  const bool buffers_records = !stream.source().is_pipe() || settings.may_replace_answer_of(input);

  AnswerFiles answers(settings);
  std::vector<CaseVerdict> verdicts;
  std::optional<ReadError> error = stream.finish([&](CaseBlock& block) {
    answers.process(input, block.cases, block.warnings.count(), verdicts, pending_counts.counts);
    end_record(block.result, block.cases, verdicts);
    block.workspace.reset();
    outcome = {std::move(block.warnings), answers.has_replaced()};
    if (block.cases.is_last || !buffers_records) {
      pending_counts.bytes = block.stored_bytes;
      buffer.stop_buffering();
    } else {
      Rows progress{.bytes = block.stored_bytes};
      emit(progress);
    }
    buffer.add(std::move(block.result));
  });
  pending.finish();
  // The run was stopped after the answer file was written, and before its rows were built.
  if (pending_counts.counts.written > 0) emit(pending_counts);
  return error;
}

void emit_error_row(const BatchSettings& settings, const Entry& input, const ReadError& error,
                    const EmitRows& emit) {
  Rows rows;
  Row scratch;
  RowBuilder(settings, scratch).add_error(input, error, rows);
  emit(rows);
}

/// Emits all the rows of the part's open stream, and closes it. If the file is a single block, each
/// queue gets one item, which runs on this thread and emits once; so then a worker may call this.
void drain_stream(Resources& resources, const BatchSettings& settings, ReportPart& part,
                  const EmitRows& emit) {
  std::optional<ReadError> error;
  try {
    error = emit_case_rows(resources, settings, *part.file, *part.stream, emit);
  } catch (const TemporaryFileError&) {
    error = current_read_error(part.file->path());
  }
  if (error) emit_error_row(settings, *part.file, *error, emit);
  part.stream.reset();
  part.file.reset();
}

}  // namespace

std::size_t memory_for(const ReportPart& part, Fields fields) {
  return (fields.any() ? kCopiesOfARecord : 1) * memory_for_text(part.file_bytes);
}

void start_file_on_any_thread(Resources& resources, const BatchSettings& settings,
                              ReportPart& part) {
  if (!part.file || !part.file->is_regular || resources.is_stopped()) return;
  try {
    part.stream = open_stream(resources, settings, *part.file);
    part.stream->start_on_any_thread(part.reservation);
  } catch (const std::exception&) {
    part.stream.reset();  // The main thread retries with more memory, and reports any error.
  }
  if (part.stream && !part.stream->has_more()) {
    drain_stream(resources, settings, part, [&](Rows& rows) { part.rows = std::move(rows); });
  } else if (part.stream && !part.stream->source().may_stay_open()) {
    part.stream.reset();
  }
  // Only rows with optional fields are large enough to count against the budget.
  if (part.file || !settings.fields.any()) part.reservation = {};
}

void finish_file_on_main_thread(Resources& resources, const BatchSettings& settings,
                                ReportPart& part, const EmitRows& emit) {
  try {
    if (!part.stream) part.stream = open_stream(resources, settings, *part.file);
  } catch (...) {
    return emit_error_row(settings, *part.file, current_read_error(part.file->path()), emit);
  }
  drain_stream(resources, settings, part, emit);
}

}  // namespace gridbfs::batch
