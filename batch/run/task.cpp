#include "batch/run/task.hpp"

#include <new>

#include <fmt/format.h>

namespace gridbfs::batch {

FileResult::Refusal out_of_memory(const InputFile& input) {
  return {.message = fmt::format("{}: not enough memory for this input", input.path())};
}

FileResult::Refusal refusal_in_flight(const InputFile& input, const text::CaseReader& reader) {
  try {
    throw;
  } catch (const InputError& error) {
    return {reader.failed_case(), describe(input.path(), error), error.where()};
  } catch (const FileError& error) {
    return {.message = error.what()};
  } catch (const core::TooLarge& error) {
    return {reader.failed_case() - 1, fmt::format("{}: {}", input.path(), error.what())};
  } catch (const std::bad_alloc&) {
    return out_of_memory(input);
  }
}

}  // namespace gridbfs::batch
