#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace gridbfs::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

struct Result {
  int status;
  std::string out;
  std::string err;

  /// The lines of a JSONL report.
  [[nodiscard]] std::vector<nlohmann::json> rows() const;
  /// The value of `key` in every row.
  [[nodiscard]] std::vector<std::string> column(const std::string& key) const;
};

std::string read_file(const std::filesystem::path& path);

/// The fixture for end-to-end tests: a fresh working directory, and a shell in it with the built
/// programs on its PATH.
class ShellFixture : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs a bash script, which can use two helpers. `unprivileged COMMAND` drops root's
  /// capabilities, so that file permissions apply. `limit_memory KB` is `ulimit -v`, plus the size
  /// of the shared libraries if libarchive is one of them, since its dependencies are large.
  [[nodiscard]] Result run(const std::string& script) const;
  /// Runs a script that must succeed, and returns its standard output.
  std::string must(const std::string& script) const;  // NOLINT(modernize-use-nodiscard)

  static void write(const std::filesystem::path& path, std::string_view bytes);
  /// Every file below the directory, hidden ones too.
  static std::set<std::string> files_in(const std::filesystem::path& directory);

 private:
  std::filesystem::path root_;
};

}  // namespace gridbfs::test
