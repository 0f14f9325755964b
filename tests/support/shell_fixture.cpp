#include "tests/support/shell_fixture.hpp"

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gridbfs::test {

namespace fs = std::filesystem;

std::vector<nlohmann::json> Result::rows() const {
  std::vector<nlohmann::json> all;
  std::istringstream lines(out);
  for (std::string line; std::getline(lines, line);) all.push_back(nlohmann::json::parse(line));
  return all;
}

std::vector<std::string> Result::column(const std::string& key) const {
  std::vector<std::string> values;
  for (const nlohmann::json& row : rows()) {
    values.push_back(row.at(key).is_string() ? row.at(key).get<std::string>() : row.at(key).dump());
  }
  return values;
}

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

void ShellFixture::SetUp() {
  std::signal(SIGINT, SIG_DFL);  // A background job ignores SIGINT; gridbfs would inherit that.
  std::string pattern = fs::temp_directory_path() / "gridbfs-test-XXXXXX";
  ASSERT_NE(::mkdtemp(pattern.data()), nullptr);
  root_ = pattern;
  fs::create_directory(root_ / "work");
  fs::current_path(root_ / "work");
}

void ShellFixture::TearDown() {
  must("chmod -R u+rwX .");
  fs::current_path(root_.parent_path());
  fs::remove_all(root_);
}

Result ShellFixture::run(const std::string& script) const {
  const std::string_view drop_privileges =
      ::geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all" : "command";
  constexpr std::string_view kLimitMemory = R"sh(
limit_memory() {
  local libraries=$(ldd "$(command -v gridbfs)" | awk '$3 ~ "^/" { print $3 }') more=0
  [[ $libraries == *libarchive* ]] && more=$(size -t $libraries | awk 'END { print int($4 / 1024) }')
  ulimit -v $(($1 + more))
})sh";
  write(root_ / "script",
        fmt::format("PATH='{0}':$PATH DATASETS='{1}/datasets' FIXTURES='{1}/tests/fixtures'\n"
                    "unprivileged() {{ {2} \"$@\"; }}{3}\n{4}\n",
                    GRIDBFS_BIN_DIR, GRIDBFS_SOURCE_DIR, drop_privileges, kLimitMemory, script));
  const int status = std::system("bash ../script >../out 2>../err </dev/null");
  return {WEXITSTATUS(status), read_file(root_ / "out"), read_file(root_ / "err")};
}

std::string ShellFixture::must(const std::string& script) const {
  const Result result = run("set -eo pipefail\n" + script);
  EXPECT_EQ(result.status, 0) << script << '\n' << result.err;
  return result.out;
}

void ShellFixture::write(const fs::path& path, std::string_view bytes) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

std::set<std::string> ShellFixture::files_in(const fs::path& directory) {
  std::set<std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(directory)) {
    if (!entry.is_directory()) files.insert(entry.path().lexically_relative(directory));
  }
  return files;
}

}  // namespace gridbfs::test
