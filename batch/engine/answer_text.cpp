#include "batch/engine/answer_text.hpp"

#include "batch/engine/file_stream.hpp"
#include "batch/parallel/spill_buffer.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch {
namespace {

void write_each(const SolvedCases& cases, const std::function<void(std::string_view)>& write) {
  for (std::size_t k = 0; k < cases.size(); ++k) text::write_answer(cases.answer(k), write);
}

}  // namespace

std::optional<Refusal> write_answers(Resources& resources, std::unique_ptr<ByteSource> source,
                                     const std::function<void(std::string_view)>& write,
                                     text::Warnings& warnings) {
  const auto prepare = [&](Piece& piece) {
    // The text of a large case's path would take more memory than the case has been given.
    if (piece.size.values > resources.limits.first_piece.values) return;
    write_each(piece.cases, [&](std::string_view text) { piece.result += text; });
    piece.space.reset();
  };
  Hold hold(source->path(), resources.budget, write);
  FileStream stream(resources, std::move(source), {.path = true}, prepare);
  return stream.finish([&](Piece& piece) {
    if (piece.cases.is_last || stream.source().is_pipe()) hold.release();
    if (piece.space) {
      write_each(piece.cases, [&](std::string_view text) { hold.add(std::string(text)); });
    } else {
      hold.add(std::move(piece.result));
    }
    warnings = std::move(piece.warnings);
  });
}

}  // namespace gridbfs::batch
