#include "batch/engine/answer_text.hpp"

#include "batch/engine/file_stream.hpp"
#include "batch/parallel/spill_buffer.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch {
namespace {

void write_each(const SolvedCases& cases, const std::function<void(std::string_view)>& write) {
  for (std::size_t k = 0; k < cases.size(); ++k) text::write_answer(cases.answer(k), write);
}

}  // namespace

std::optional<ReadError> write_answers(Resources& resources, std::unique_ptr<ByteSource> source,
                                       const std::function<void(std::string_view)>& write,
                                       text::Warnings& warnings) {
  const auto prepare = [&](CaseBlock& block) {
    // The text of a large case's path would take more memory than is reserved for the case.
    if (block.size.values > resources.limits.first_block.values) return;
    write_each(block.cases, [&](std::string_view text) { block.result += text; });
    block.workspace.reset();
  };
  SpillBuffer buffer(source->path(), resources.budget, write);
  FileStream stream(resources, std::move(source), {.path = true}, prepare);
  return stream.finish([&](CaseBlock& block) {
    if (block.cases.is_last || stream.source().is_pipe()) buffer.stop_buffering();
    if (block.workspace) {
      write_each(block.cases, [&](std::string_view text) { buffer.add(std::string(text)); });
    } else {
      buffer.add(std::move(block.result));
    }
    warnings = std::move(block.warnings);
  });
}

}  // namespace gridbfs::batch
