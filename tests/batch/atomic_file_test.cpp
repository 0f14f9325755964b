#include "batch/system/atomic_file.hpp"

#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using batch::AtomicFile;

class StagingMode : public ShellFixture,
                    public ::testing::WithParamInterface<AtomicFile::Staging> {};

TEST_P(StagingMode, FileAppearsOnlyWhenCommitted) {
  const std::string large(200'000, 'x');
  {
    AtomicFile file("new/dir/a.out", GetParam());
    file.write(large);
    EXPECT_FALSE(std::filesystem::exists("new/dir/a.out"));
    EXPECT_TRUE(file.create());
    AtomicFile("new/dir/abandoned.out", GetParam()).write(large);
  }
  EXPECT_THAT(files_in("new"), ElementsAre("dir/a.out"));
  EXPECT_EQ(read_file("new/dir/a.out"), large);
}

TEST_P(StagingMode, CreateNeverOverwritesButReplaceDoes) {
  write("a.out", "old");
  for (const std::string_view text : {"new", "ol", "older", "old"}) {
    AtomicFile file("a.out", GetParam());
    file.write(text);
    EXPECT_EQ(file.create(), text == "old");
    EXPECT_EQ(read_file("a.out"), "old");
  }
  AtomicFile file("a.out", GetParam());
  file.write("new");
  file.replace();
  EXPECT_EQ(read_file("a.out"), "new");
  EXPECT_THAT(files_in("."), ElementsAre("a.out"));
}

INSTANTIATE_TEST_SUITE_P(AtomicFile, StagingMode,
                         ::testing::Values(AtomicFile::Staging::anonymous,
                                           AtomicFile::Staging::hidden),
                         [](const auto& one) { return one.index == 0 ? "anonymous" : "hidden"; });

}  // namespace
}  // namespace gridbfs::test
