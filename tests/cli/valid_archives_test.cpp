// A valid archive is either read or rejected with the true cause. It is never reported as corrupt.
#include "tests/cli/archive_fixture.hpp"

namespace gridbfs::test {
namespace {

class ValidArchives : public Archives {
 protected:
  void SetUp() override {
    Archives::SetUp();
    write("t/1.in", kBoard);
    write("t/1.out", "3\n");
    write("t/2.in", kFloor);
    write("t/2.out", "3\n1 2 3\n");
  }

  void expect_matches(const std::string& archive, std::size_t count = 2) const {
    const Result result = run("gridbfs batch --check --format jsonl " + archive);
    EXPECT_EQ(result.column("status"), std::vector<std::string>(count, "match")) << result.err;
  }
};

TEST_F(ValidArchives, ZipMayHavePrefixDataAndAnyComment) {
  must(R"(
zip -qr -s 64k one-volume.zip t; zip -qr plain.zip t; zip -qr -fz wide.zip t
printf '#!/bin/sh\nexit 0\n' >script
cat script plain.zip >joined.zip; cat script wide.zip >joined-wide.zip
cp joined.zip adjusted.zip; zip -qA adjusted.zip
printf 'PK\5\6 starts the last record of a zip.' | zip -qz plain.zip)");
  for (const char* archive :
       {"one-volume.zip", "joined.zip", "joined-wide.zip", "adjusted.zip", "plain.zip"})
    expect_matches(archive);
}

// Apache Commons Compress wrote this archive. A "folder" is 7z's term for a solid block.
TEST_F(ValidArchives, SevenZipMayStoreChecksumsPerFolder) {
  must("cp $FIXTURES/archives/folder-crc*.7z .");
  EXPECT_THAT(must("gridbfs batch folder-crc.7z/1.in"), HasSubstr("solved  3\n"));
  expect_error("folder-crc-damaged.7z", "its checksum is wrong");
}

// sevenz-rust wrote this archive.
TEST_F(ValidArchives, SevenZipEncodedHeaderMayHaveSubStreamsInfo) {
  expect_matches("$FIXTURES/archives/header-substreams.7z", 6);
}

TEST_F(ValidArchives, ZipMayMarkDirectoryOnlyByAttributes) {
  expect_matches("$FIXTURES/archives/directory-attribute.zip", 6);
}

TEST_F(ValidArchives, TruncatedZipIsNotMistakenForNestedZip) {
  must(R"(
zip -qr inner.zip t; zip -q0 outer.zip t/1.in inner.zip
head -c $(($(grep -abo -P 'PK\x01\x02' outer.zip | tail -n 2 | head -n 1 | cut -d: -f1))) outer.zip >cut.zip)");
  expect_error("cut.zip", "its directory is not where it should be");
}

TEST_F(ValidArchives, EveryZipMethodHandlesStreamedEmptyAndRepetitiveMembers) {
  must(
      "gridbfs gen tiles --family flat --size 700 >t/3.in; gridbfs solve t/3.in >t/3.out; touch "
      "t/empty");
  python(R"(
import pathlib
class Pipe(io.RawIOBase):
    def __init__(self, path): self.file = open(path, "wb", buffering=0)
    def write(self, data): return self.file.write(data)
for method in 8, 12, 14:
    with zipfile.ZipFile(Pipe(f"{method}.zip"), "w", method) as archive:
        for path in pathlib.Path("t").iterdir(): archive.write(path)
)");
  must("7z a -tzip -mm=LZMA:eos=off unmarked.zip t; 7z a -tzip -mm=PPMd ppmd.zip t");
  for (const char* archive : {"8.zip", "12.zip", "14.zip", "unmarked.zip", "ppmd.zip"})
    expect_matches(archive, 3);
}

TEST_F(ValidArchives, CompressedTarMayHavePaddingOrTrailingSignature) {
  for (const std::string flag : {"gzip", "bzip2", "xz", "zstd"}) {
    must(fmt::format("bsdtar --{0} -cf - t | cat >{0}.tar", flag));
    expect_matches(flag + ".tar");
    if (flag == "xz") continue;
    must(fmt::format("echo signed >>{}.tar", flag));
    expect_matches(flag + ".tar");
  }
}

TEST_F(ValidArchives, TarMembersMayBeSparse) {
  must("truncate -s 1M t/all-hole; echo x >t/last-hole; truncate -s 1M t/last-hole");
  for (const char* call : {"bsdtar -cf", "bsdtar -czf", "tar -Scf", "tar --posix -Sczf"}) {
    must(fmt::format("{} a.tar t/all-hole t/1.* t/last-hole t/2.*", call));
    expect_matches("a.tar");
  }
}

TEST_F(ValidArchives, DataAfterTarEndIsIgnoredUnlessItIsAnotherTar) {
  python(R"(
names = [f"{k}.{ending}" for k in range(13) for ending in ("in", "out")]
for count in range(2, len(names) + 1, 2):
    # Ant reuses its buffer, so the last record ends as the one before did.
    tar("a.tar", *[(name, board if name.endswith("in") else "3") for name in names[:count]])
    data = bytearray(open("a.tar", "rb").read())
    for k in range(1024 * count + 1024, len(data)): data[k] = data[k - 10240] if k >= 10240 else 120
    open(f"{count // 2}.tar", "wb").write(data)
)");
  must("tar -cf t.tar t; bsdtar -cf short.tar t/1.*; bsdtar -cf other.tar t/2.*");
  for (int count = 1; count <= 13; ++count) {
    must(fmt::format("cat {0}.tar t.tar >two.tar; gzip -fk two.tar {0}.tar", count));
    for (const std::string extension : {".tar", ".tar.gz"}) {
      expect_matches(std::to_string(count) + extension, count);
      expect_matches("two" + extension, count + 2);
    }
  }
  must("cat short.tar other.tar >close.tar; (cat t.tar; echo signed) >signed.tar");
  expect_matches("close.tar");
  expect_matches("signed.tar");
}

TEST_F(ValidArchives, TarMemberWithZeroedHeaderIsError) {
  must(R"(
gridbfs gen shark --count 3 >t/0.in; tar -cf a.tar t/0.in t/1.in
for blocks in 1 2; do cp a.tar $blocks.tar; dd if=/dev/zero of=$blocks.tar count=$blocks conv=notrunc; done
tar -b 1 -cf start t/2.in; truncate -s 1024 start; cat start 1.tar >one.tar; cat start 2.tar >two.tar)");
  expect_error("one.tar", "cannot extract");
  expect_error("two.tar", "other bytes lie between its members");
}

TEST_F(ValidArchives, GzipMemberMayStartAtAnyBufferOffset) {
  python(R"(
import gzip, struct, zlib
def member(text, padding):
    head = b"\x1f\x8b\x08\x1e" + bytes(6) + struct.pack("<H", padding) + bytes(padding) + b"name\0note\0"
    return head + struct.pack("<H", zlib.crc32(head) & 0xFFFF) + gzip.compress(text.encode())[10:]
for padding in range(65400, 65536):
    open(f"t/{padding}.in.gz", "wb").write(member(board[:9], padding) + member(board[9:], 7))
    open(f"t/{padding}.out", "w").write("3")
)");
  expect_matches("t", 138);
}

TEST_F(ValidArchives, MemberNamesMatchExtractedNames) {
  python(R"(
import struct, zlib
with zipfile.ZipFile("unicode.zip", "w") as archive:
    for name, own in ("예제/1.in", "__/1.in"), ("채점/1.in", "__/1.in"), ("old.in", "renamed.in"):
        info = zipfile.ZipInfo(own)
        info.extra = struct.pack("<HHBI", 0x7075, 5 + len(name.encode()), 1, zlib.crc32(b"__/1.in")) + name.encode()
        archive.writestr(info, board)
zip("dos.zip", ("AAA\\1.in", board), ("BB.in", board))
patch("dos.zip", b"AAA", "три".encode("cp866"))
patch("dos.zip", b"BB.", "表.".encode("shift_jis"))
)");
  EXPECT_THAT(paths("unicode.zip"), ElementsAre("unicode.zip/renamed.in", "unicode.zip/예제/1.in",
                                                "unicode.zip/채점/1.in"));
  EXPECT_THAT(paths("dos.zip"), ElementsAre(R"(dos.zip/\x95\.in)", R"(dos.zip/\xe2\xe0\xa8/1.in)"));
  write("n/e\u0301.in", kBoard);
  write("n/\u00e9.in", kBoard);
  must("LC_ALL=C.UTF-8 7z a a.7z n");
  EXPECT_THAT(paths("a.7z"), ElementsAre("a.7z/n/e\u0301.in", "a.7z/n/\u00e9.in"));
}

TEST_F(ValidArchives, UnsupportedFeaturesReportTheirCause) {
  must(R"(
tar -c t | zstd -q --long=31 >long.tar.zst; 7z a -m0=Deflate64 wide.7z t; tar -cz t | gzip >twice.tgz
python3 -c 'import random; open("t/picture", "wb").write(random.Random(1).randbytes(70000))'
zip -qr -s 64k split.zip t; 7z a -v64k split.7z t; 7z a -v64k parts.zip t
tar -cz t | split -b 64k - split.tgz.)");
  expect_error("long.tar.zst", "its window is over 128 MB");
  expect_error("wide.7z", "its method is Deflate64");
  expect_error("twice.tgz", "it is compressed twice");
  for (const char* part :
       {"split.zip", "split.z01", "split.7z.001", "parts.zip.001", "split.tgz.aa"})
    expect_error(part, "it is one part of a split archive; extract it first");
}

TEST_F(ValidArchives, UnsupportedCompressionFailsCheck) {
  for (const char* call :
       {"bsdtar --lzip -cf t/more.tar.lz t/1.*", "bsdtar --lzma -cf t/more.tar.lzma t/1.*",
        "bsdtar -cZf t/more.tar.Z t/1.*", "bsdtar --lz4 -cf t/more.tar.lz4 t/1.*",
        "bsdtar --lz4 --format raw -cf t/more.in.lz4 t/1.in",
        "gzip <t/1.in | xz >t/more.in.gz.xz"}) {
    must(fmt::format("rm -f t/more.*; {}", call));
    const Result result = run("gridbfs batch t --check --format jsonl");
    EXPECT_THAT(result.column("status"), ElementsAre("match", "match", "error")) << call;
    EXPECT_THAT(result.err, HasSubstr("extract it")) << call;
  }
}

TEST_F(ValidArchives, RejectsDecompressionBomb) {
  python(R"(
import gzip
with zipfile.ZipFile("more.zip", "w", 8) as archive:
    archive.writestr("1.in", board + " " * (30 << 20))
    archive.filelist[0].file_size = 100
tar("a.tar", ("1.in", board))
open("more.tgz", "wb").write(gzip.compress(open("a.tar", "rb").read()) + gzip.compress(bytes(32 << 20)) * 1000)
)");
  expect_error("more.zip", "it holds more than it declares");
  expect_error("more.tgz", "more than 64 MB follow its end");
}

}  // namespace
}  // namespace gridbfs::test
