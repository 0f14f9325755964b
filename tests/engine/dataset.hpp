// Random datasets, with a call of the engine and limits so small that their files cross them all.
#pragma once

#include <map>
#include <span>

#include <fmt/format.h>

#include "batch/reading/limits.hpp"
#include "gridbfs/batch.hpp"
#include "kernels/core/random.hpp"

namespace gridbfs::test {

/// Makes each choice by a fuzzer's next byte, and by a seed once those have run out.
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
  bool is_damaged = false;       ///< It is packed, and fails its checksum.
};

struct TestFile {
  std::string path;  ///< as rows give it
  std::string text;
  bool is_pipe = false;
  std::string fault{};                ///< a part of the message, if it is refused whatever its text
  std::optional<OldAnswer> beside{};  ///< the one that lies with the input
  std::optional<OldAnswer> in_out{};  ///< the one that --out finds
  std::string new_answer{};           ///< where --out would write one
};

enum class Trouble : std::uint8_t { none, stop, no_tmpdir, no_memory, wrong_kernel };

/// Its paths are relative to the directory in which it is laid out.
struct Dataset {
  std::vector<TestFile> inputs;              ///< in the order of the rows
  std::map<std::string, std::string> files;  ///< the bytes of all that lies on the disk
  std::map<std::string, std::string> links;  ///< from each name to its target
  BatchOptions options;
  batch::Limits limits;
  Trouble trouble = Trouble::none;
  bool has_few_descriptors = false;
};

Dataset make_dataset(Dice& dice);

/// Returns a file of uneven cases in any form. It may have a fault.
std::string random_text(Dice& dice);

/// These take the ending that names the format, such as ".gz" or ".zip".
std::string packed(std::string_view ending, const std::string& text);
std::string archived(std::string_view ending, const std::map<std::string, std::string>& members);

}  // namespace gridbfs::test
