#include <linux/magic.h>
#include <sys/statfs.h>

#include "batch/discovery/listing.hpp"
#include "batch/discovery/names.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

TEST(NaturalOrder, DigitRunsCompareNumerically) {
  const std::vector<std::string_view> sorted{"a/2/z",
                                             "a/10/a",
                                             "a.in",
                                             "a0",
                                             "a01",
                                             "a1",
                                             "a1b",
                                             "a2",
                                             "a10",
                                             "a99999999999999999999",
                                             "a100000000000000000000",
                                             "long-shared-start-9.in",
                                             "long-shared-start-10.in",
                                             "é"};
  std::vector<std::string_view> names(sorted.rbegin(), sorted.rend());
  std::vector<std::string_view> ordered;
  batch::Pool pool(1);
  for (const std::size_t index : batch::natural_order(names, pool)) ordered.push_back(names[index]);
  EXPECT_EQ(ordered, sorted);
  EXPECT_THAT(batch::natural_order(std::vector<std::string_view>{"t1100", "t12"}, pool),
              ElementsAre(1, 0));
}

using DirectoryListing = ShellFixture;

// On ext4, several threads list one large directory in parallel.
TEST_F(DirectoryListing, ListsEveryNameOnceOnAnyThreadCount) {
  struct statfs system{};
  const bool is_ext4 = ::statfs(".", &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
  std::multiset<std::string> expected;
  for (const std::size_t count : {511, 512, 513, 520, 1500, 6000}) {
    while (expected.size() < count) write(*expected.insert(std::to_string(expected.size())), "");
    for (const int threads : {1, 2, 16}) {
      batch::Pool pool(threads);
      const batch::Listing listing("", pool);
      EXPECT_TRUE(std::multiset<std::string>(listing.names.begin(), listing.names.end()) ==
                  expected)
          << count << ' ' << threads;
      if (is_ext4 && count >= 1500) {
        EXPECT_EQ(listing.was_split(), threads > 1) << count;
      }
    }
  }
  if (!is_ext4) GTEST_SKIP() << "no listing is split on this file system";
}

TEST(InputNames, DistinguishInputsFromOtherFiles) {
  for (const char* name : {"1.in", "A.IN", "totem.in.1a", "totem.dummy.in.1", "01", "input0.txt",
                           "input.txt", "x.TXT", "1.in.txt"}) {
    EXPECT_TRUE(batch::is_input_name(name)) << name;
  }
  for (const char* name : {"1.out", "1.ANS", "01.a", "totem.out.1a", "output0.txt", "Output.txt",
                           "README.txt", "readme.md", ".1.in", "1.in.bak", "1.in~", "main.cpp",
                           "CMakeLists.txt", "1.out.txt", "Makefile"}) {
    EXPECT_FALSE(batch::is_input_name(name)) << name;
  }
}

}  // namespace
}  // namespace gridbfs::test
