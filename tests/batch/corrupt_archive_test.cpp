// A corrupt archive gives either the correct rows or an error, and never silently wrong rows.
#include "gridbfs/batch.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class CorruptArchive : public ShellFixture {
 protected:
  void SetUp() override {
    ShellFixture::SetUp();
    write("s/t/1.in", generated("shark", "feast", 6));
    write("s/odd.name", kFloor);
    write("s/2.txt", kBoard);
    write("d/valid.in", kBoard);
  }

  /// Returns the rows of the directory d as text, or nothing if any row is a failure.
  static std::optional<std::string> rows(int threads = 1) {
    std::string text;
    const auto add = [&](const Row& row) {
      text += fmt::format("{} {}\n", row.path, row.answer.value_or(-1));
    };
    if (run_batch({.paths = {"d"}, .threads = threads}, add).failures > 0) return std::nullopt;
    return text;
  }

  /// Creates `path` with the command, then truncates it and flips bits at every offset in turn.
  void corrupt_every_byte(const std::string& path, const std::string& command) const {
    must(fmt::format("cd s; A=../{}; {}", path, command));
    const std::string intact = read_file(path);
    const std::string expected = rows().value_or("");
    ASSERT_THAT(expected, HasSubstr(path));
    core::Random random(25, intact.size());
    for (std::size_t at = 0; at < intact.size(); ++at) {
      write(path, intact.substr(0, at));
      ASSERT_EQ(rows(1 + random.below(4)).value_or(expected), expected) << path << " cut at " << at;
      for (const int flipped : {1 << random.below(8), 1 + random.below(255)}) {
        std::string changed = intact;
        changed[at] = static_cast<char>(changed[at] ^ flipped);
        write(path, changed);
        ASSERT_EQ(rows(1 + random.below(4)).value_or(expected), expected)
            << path << " changed at " << at << " by " << flipped;
      }
    }
    std::filesystem::remove(path);
  }
};

TEST_F(CorruptArchive, ZipNeverGivesWrongRows) {
  corrupt_every_byte("d/a.zip", "zip -qr $A .");
  corrupt_every_byte("d/b.zip", "zip -qr0 -fz $A .");
  corrupt_every_byte("d/c.zip", "zip -qr - . | cat >$A");
  corrupt_every_byte("d/d.zip", "7z a -tzip -mm=BZip2 $A . >/dev/null");
  corrupt_every_byte("d/e.zip", "7z a -mm=LZMA $A . >/dev/null");
}

TEST_F(CorruptArchive, CompressedTarOr7zNeverGivesWrongRows) {
  corrupt_every_byte("d/a.tar.gz", "tar -czf $A .");
  corrupt_every_byte("d/a.tar.xz", "tar -cJf $A .");
  corrupt_every_byte("d/a.tar.zst", "tar --zstd -cf $A .");
  corrupt_every_byte("d/a.tar.bz2", "tar -cjf $A .");
  corrupt_every_byte("d/a.7z", "7z a $A . >/dev/null");
  corrupt_every_byte("d/b.7z", "7z a -mhc=off $A . >/dev/null");
}

TEST_F(CorruptArchive, CompressedFileNeverGivesWrongRows) {
  for (const std::string name : {"1.in", "2.txt", "odd.name"}) {
    corrupt_every_byte("d/" + name + ".gz", "gzip <t/1.in >$A");
    corrupt_every_byte("d/" + name + ".xz", "xz <t/1.in >$A");
    corrupt_every_byte("d/" + name + ".zst", "zstd <t/1.in >$A");
  }
}

TEST_F(CorruptArchive, TruncatedUncompressedTarIsError) {
  must("tar -b 1 -cf d/a.tar -C s .");
  const std::string intact = read_file("d/a.tar");
  ASSERT_TRUE(rows());
  for (std::size_t at = 0; at < intact.size(); ++at) {
    write("d/a.tar", intact.substr(0, at));
    ASSERT_EQ(rows(), std::nullopt) << at;
  }
}

}  // namespace
}  // namespace gridbfs::test
