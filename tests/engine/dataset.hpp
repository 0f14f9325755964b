// Random datasets, each with engine options and with limits so small that its files cross them all.
#pragma once

#include <map>
#include <span>

#include <fmt/format.h>

#include "batch/reading/limits.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/core/random.hpp"

namespace gridbfs::test {

/// A source of random choices: a fuzzer's bytes first, and a seeded generator once they run out.
class Dice {
 public:
  explicit Dice(std::uint64_t seed, std::span<const std::uint8_t> bytes = {})
      : random_(seed, 0), bytes_(bytes) {}

  int below(int bound);
  bool one_in(int times) { return below(times) == times - 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return std::data(choices)[below(static_cast<int>(choices.size()))];
  }

 private:
  core::Random random_;
  std::span<const std::uint8_t> bytes_;
};

/// An answer file that exists before the run.
struct OldAnswer {
  std::string path;
  std::string text;
  std::string reason_to_keep{};  ///< as the message gives it, if --force must not replace the file
  bool is_damaged = false;       ///< The file is compressed, and fails its checksum.
};

struct TestFile {
  std::string path;  ///< as rows give it
  std::string text;
  bool is_pipe = false;
  std::string expected_error{};       ///< part of the message, if it is rejected whatever its text
  std::optional<OldAnswer> beside{};  ///< the answer file next to the input
  std::optional<OldAnswer> in_output{};  ///< the answer file that --out finds
  std::string new_answer{};              ///< where --out would write one
};

enum class InjectedFault : std::uint8_t { none, stop, no_tmpdir, no_memory, wrong_kernel };

/// The paths are relative to the directory that the dataset is written to.
struct Dataset {
  std::vector<TestFile> inputs;              ///< in the order of the rows
  std::map<std::string, std::string> files;  ///< from each path on disk to its bytes
  std::map<std::string, std::string> links;  ///< from each name to its target
  BatchOptions options;
  batch::Limits limits;
  InjectedFault injected_fault = InjectedFault::none;
  bool has_few_descriptors = false;
};

Dataset make_dataset(Dice& dice);

/// Returns a file of cases of mixed sizes, in any accepted layout. It may be invalid.
std::string random_text(Dice& dice);

/// Both take the extension that names the format, such as ".gz" or ".zip".
std::string compressed(std::string_view extension, const std::string& text);
std::string archived(std::string_view extension, const std::map<std::string, std::string>& members);

}  // namespace gridbfs::test
