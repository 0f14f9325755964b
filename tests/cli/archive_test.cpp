// Archives and compressed files, as the real tools create them.
#include "tests/cli/archive_fixture.hpp"

namespace gridbfs::test {
namespace {

struct Archiver {
  const char* name;
  const char* command;  ///< archives the files listed on standard input into $A
};

constexpr auto kArchivers = std::to_array<Archiver>({
    {"a.zip", "zip -q $A -@"},
    {"stored.zip", "zip -q0 $A -@"},
    {"zip64.zip", "zip -q -fz $A -@"},
    {"streamed.zip", "zip -q - -@ | cat >$A"},
    {"bzip2.zip",
     "python3 -c 'import sys, zipfile\nwith zipfile.ZipFile(sys.argv[1], \"w\", zipfile.ZIP_BZIP2) "
     "as z:\n for name in sys.stdin: z.write(name[:-1])' $A"},
    {"bsd.zip", "bsdtar --format zip -cf - -T - | cat >$A"},
    {"seven.zip", "xargs 7z a -tzip -mm=LZMA $A >/dev/null"},
    {"ppmd.zip", "xargs 7z a -tzip -mm=PPMd $A >/dev/null"},
    // An old 7z cannot write this method, and neither can an old bsdtar.
    {"xz.zip",
     "{ names=$(cat); 7z a -tzip -mm=XZ $A $names >/dev/null || bsdtar -cf $A --format zip "
     "--options zip:compression=xz $names; }"},
    {"python.zip",
     "xargs python3 -c 'import sys, zipfile\n"
     "with zipfile.ZipFile(sys.argv[1], \"w\", 8) as z:\n"
     "  for n in sys.argv[2:]: z.writestr(n.replace(\"/\", chr(92)), open(n).read())' $A"},
    {"a.7z", "xargs 7z a $A >/dev/null"},
    {"apart.7z", "xargs 7z a -ms=off -mhc=off -m0=PPMd $A >/dev/null"},
    {"bcj2.7z", "xargs 7z a -mf=BCJ2 $A >/dev/null"},
    {"bsd.7z", "bsdtar --format 7zip -cf $A -T -"},
    {"a.tar", "tar -cf $A -T -"},
    {"v7.tar", "tar --format v7 -cf $A -T -"},
    {"pax.tar", "bsdtar --format pax -cf $A -T -"},
    {"a.tgz", "tar -czf $A -T -"},
    {"a.tar.zst", "tar --zstd -cf $A -T -"},
    {"a.tar.xz", "tar -cJf $A -T -"},
    {"a.tar.bz2", "tar -cjf $A -T -"},
    {"members.tar.gz", "tar -c -T - | split -b 700 --filter gzip >$A"},
    {"wrong.zip", "tar -czf $A -T -"},
    {"wrong.dat", "zip -q - -@ >$A"},
});

TEST_F(Archives, EveryFormatMatchesDirectoryInAnyMemberOrder) {
  must(
      "mkdir plain; cp -r $FIXTURES/layouts $DATASETS/samples $FIXTURES/invalid plain\n"
      "rm plain/samples/tiles/*-500.*\n"
      "gridbfs gen tiles --size 300 --out plain/big; gridbfs gen shark --count 2000 "
      ">plain/big/long.in");
  const Result directory = run("gridbfs batch plain --check");
  ASSERT_EQ(directory.status, 1);
  for (const auto& [name, command] : kArchivers) {
    must(fmt::format("A=../{}; cd plain; find * -type f | shuf --random-source=big/long.in | {}",
                     name, command));
    for (const int threads : {1, 5}) {
      const Result from_archive =
          run(fmt::format("gridbfs batch {} --check --threads {}", name, threads));
      EXPECT_EQ(replaced(from_archive.out, name + std::string("/"), "plain/"), directory.out)
          << name;
      EXPECT_EQ(from_archive.status, 1) << name;
    }
  }
  EXPECT_EQ(must("for i in 0 1 2; do gridbfs batch a.tgz --check --shard $i/3 || true; done"),
            run("gridbfs batch a.tgz --check").out);
}

TEST_F(Archives, EveryCommandReadsArchivesAndCompressedFiles) {
  write("d/1.in", kBoard);
  write("d/1.out", "3\n");
  must("zip -qr d.zip d; gzip -k d/1.out; zstd -q d/1.in -o in.zst");
  EXPECT_EQ(must("gridbfs solve d.zip/d/1.in; gridbfs solve in.zst; cat in.zst | gridbfs solve"),
            "3\n3\n3\n");
  must("gridbfs check d.zip/d/1.in d/1.out.gz d.zip/d/1.out; gridbfs show in.zst");
  must(
      "gridbfs validate d.zip in.zst && gridbfs judge d.zip -- echo 3 && gridbfs audit d.zip "
      "--duplicates");
  must("gridbfs profile d.zip --passes 1");
  EXPECT_THAT(paths("d.zip/d d.zip/d/1.in --check"), ElementsAre("d.zip/d/1.in"));
  EXPECT_THAT(run("gridbfs solve d.zip").err, HasSubstr("it is an archive"));
  EXPECT_THAT(run("gridbfs batch d.zip/none").err,
              HasSubstr("d.zip/none: cannot read: No such file"));
  EXPECT_EQ(run("gridbfs check d/1.in /dev/stdin < d/1.out.gz").status, 2);
}

TEST_F(Archives, CompressedFilePairsByNameAndUncompressedCopyWins) {
  for (const char* name : {"1", "2", "3", "4"}) {
    write(fmt::format("d/{}.in", name), kBoard);
    write(fmt::format("d/{}.out", name), "3\n");
  }
  must(
      "cd d; gzip 1.in; zstd -q --rm 1.out; xz 2.in; bzip2 3.out; gzip <3.in >x; mv x 3.in\n"
      "echo no | gzip >4.in.gz; echo 4 | gzip >4.out.gz");
  const Result result = run("gridbfs batch d --check --format jsonl");
  EXPECT_THAT(result.column("path"), ElementsAre("d/1.in.gz", "d/2.in.xz", "d/3.in", "d/4.in"));
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(paths("d --glob '1.in'"), ElementsAre("d/1.in.gz"));
  must("gridbfs batch d --out o; echo 4 | bzip2 >d/3.out.bz2");
  EXPECT_THAT(files_in("o"), ElementsAre("1.out", "2.out", "3.out", "4.out"));
  EXPECT_THAT(run("gridbfs batch d --out d --force").err,
              HasSubstr("a compressed or archived file, so it was not replaced"));
}

TEST_F(Archives, ChecksumFailureGivesNoAnswers) {
  must(
      "gridbfs gen shark --count 5000 >long.in; gridbfs solve long.in >long.out; gzip -k long.*\n"
      "spoil() { printf '\\1\\2' | dd of=$1 bs=1 seek=$(($(stat -c %s $1) - 8)) conv=notrunc; }\n"
      "mkdir d; mv long.in long.out.gz d; spoil d/long.out.gz; spoil long.in.gz");
  for (const char* call : {"gridbfs solve long.in.gz", "cat long.in.gz | gridbfs solve"}) {
    const Result result = run(call);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, HasSubstr("its checksum is wrong"));
  }
  const Result checked = run("gridbfs batch d --check --format jsonl");
  EXPECT_EQ(checked.status, 1);
  EXPECT_EQ(checked.column("status"), std::vector<std::string>(5000, "error"));
}

TEST_F(Archives, ArchiveInDirectoryIsWalkedUnlessAlreadyExtracted) {
  write("d/t/1.in", kBoard);
  write("d/t/list.txt", "only words\n");
  must("cd d; zip -qr top.zip t; tar -czf t.tgz -C t .; zip -qr ../e.zip t.tgz; rm t/list.txt");
  EXPECT_THAT(paths("d"), ElementsAre("d/t/1.in"));
  write("d/t/1.in", kFloor);
  EXPECT_THAT(paths("d"), ElementsAre("d/t/1.in", "d/t.tgz/1.in", "d/top.zip/t/1.in"));
  EXPECT_THAT(paths("e.zip"), ElementsAre("e.zip/t.tgz/1.in"));
  must("tar -cf f.tar e.zip; zip -q g.zip f.tar; rm e.zip");
  EXPECT_THAT(paths("f.tar"), ElementsAre("f.tar/e.zip/t.tgz/1.in"));
  expect_error("g.zip", "more than 3 archives deep");
}

TEST_F(Archives, InputsAndAnswersMayBeInSeparateArchives) {
  python("zip('in.zip', ('a/1.txt', board)); zip('out.zip', ('a/1.txt', '3'))");
  EXPECT_THAT(run("gridbfs batch . --check --format jsonl").column("status"), ElementsAre("match"));
}

TEST_F(Archives, OutputPathsAreRelativeToSoleArchiveArgument) {
  python(
      "import os; os.mkdir('d'); zip('d/tests.zip', ('x/1.in', board)); tar('d/more.tar', ('2.in', "
      "board))");
  must(
      "gridbfs batch d/tests.zip --out alone; gridbfs batch d --out all; gridbfs batch d/* --out "
      "both");
  EXPECT_THAT(files_in("alone"), ElementsAre("x/1.out"));
  EXPECT_THAT(files_in("all"), ElementsAre("more/2.out", "tests/x/1.out"));
  EXPECT_EQ(files_in("both"), files_in("all"));
  EXPECT_EQ(run("gridbfs batch d --out d/tests.zip").status, 2);
  write("d/tests/x/1.in", kFloor);
  write("d/tests-2/1.in", kFloor);
  EXPECT_THAT(run("gridbfs batch d --out all --force").err,
              HasSubstr("already belongs to d/tests/x/1.in"));
}

TEST_F(Archives, PreventsPathTraversalByNamesAndLinks) {
  write("secret.in", kFloor);
  python(R"(
import os
here = os.getcwd()
tar("a.tar", ("../../up.in", board), ("/root.in", board), ("d/real.in", board),
    ("hard.in", "./d/real.in", tarfile.LNKTYPE), ("d/soft.in", "../hard.in", tarfile.SYMTYPE),
    ("x1.in", "../secret.in", tarfile.SYMTYPE), ("x2.in", here + "/secret.in", tarfile.SYMTYPE),
    ("x3.in", "../secret.in", tarfile.LNKTYPE), ("x4.in", "x4.in", tarfile.SYMTYPE),
    ("d/loop", "..", tarfile.SYMTYPE))
tar("through.tar", ("link", here, tarfile.SYMTYPE), ("link/1.in", board))
zip("...zip", ("..\\..\\1.in", board))
)");
  const Result result = run("gridbfs batch a.tar --out o/deep --format jsonl");
  EXPECT_THAT(result.column("status"), ElementsAre("solved", "solved", "solved", "solved", "solved",
                                                   "error", "error", "error", "error"));
  must("gridbfs batch ./...zip secret.in --out o");
  EXPECT_THAT(files_in("o"),
              ElementsAre("...zip/1.out", "deep/d/real.out", "deep/d/soft.out", "deep/hard.out",
                          "deep/root.out", "deep/up.out", "secret.out"));
  expect_error("through.tar", "two different members are called link");
}

TEST_F(Archives, MemberNamesKeepTheirBytes) {
  python(R"(
zip("a.zip", ("AA/1.in", board), ("AA/1.out", "3"), ("BB\\1.in", board), ("BB\\1.out", "3"),
    ("__MACOSX/AA/._1.in", "\0\5"))
patch("a.zip", b"AA/", "상".encode("cp949") + b"/")
patch("a.zip", b"BB\\", "乗".encode("gbk") + b"\\")
tar("a.tar", ("상어" * 40 + "/1.in", board))
)");
  EXPECT_THAT(paths("a.zip --check"), ElementsAre("a.zip/\\x81\\/1.in", "a.zip/\\xbb\\xf3/1.in"));
  EXPECT_THAT(paths("a.tar"), ElementsAre("a.tar/" + repeated("상어", 40) + "/1.in"));
  write("상어.in", kBoard);
  must("LC_ALL=C.UTF-8 7z a a.7z 상어.in; ln -s 상어.in link.in; zip -qy links.zip *.in");
  EXPECT_THAT(paths("a.7z links.zip"),
              ElementsAre("a.7z/상어.in", "links.zip/link.in", "links.zip/상어.in"));
}

TEST_F(Archives, UnreadableArchivesReportTheirCause) {
  must(
      "gridbfs gen shark --count 20 >1.in; zip -qP x locked.zip 1.in; 7z a -px locked.7z 1.in\n"
      "7z a -px -mhe hidden.7z 1.in; 7z a -mm=Deflate64 wide.zip 1.in; echo no >text.zip\n"
      "printf 'Rar!\\32\\7\\0' >a.rar; tar -czf - 1.in | head -c 300 >cut.tgz; tar -cf same.tar "
      "1.in 1.in");
  python(
      "zip('twice.zip', ('1.in', board), ('1.in', board + ' ')); zip('sum.zip', ('1.in', board))\n"
      "patch('sum.zip', b'0 0 1', b'0 1 1')");
  for (const char* archive : {"locked.zip", "locked.7z", "hidden.7z"})
    expect_error(archive, "password");
  expect_error("wide.zip", "Deflate64");
  expect_error("text.zip", "is not a zip, 7z or tar");
  expect_error("a.rar", "rar is not supported");
  expect_error("cut.tgz", "it is truncated");
  expect_error("twice.zip", "two different members are called 1.in");
  expect_error("sum.zip", "its checksum is wrong");
  EXPECT_EQ(paths("same.tar").size(), 20U);
}

TEST_F(Archives, RejectsOversizedDeclaredSizeImmediately) {
  must(
      "truncate -s 20G big.in; tar -cSzf sparse.tgz big.in; (tar -c big.in || true) | head -c 9999 "
      "| zstd "
      ">big.tar.zst");
  python(R"(
with zipfile.ZipFile("big.zip", "w") as archive:
    archive.writestr("1.in", board)
    archive.filelist[0].file_size = 20 << 30
)");
  for (const char* archive : {"sparse.tgz", "big.tar.zst", "big.zip"})
    expect_error(archive, "more than 16 GB; extract it first");
}

TEST_F(Archives, LargeArchiveSpillsToAnonymousTemporaryFile) {
  if (GRIDBFS_SANITIZED) GTEST_SKIP() << "the sanitizers need more address space";
  must(
      "gridbfs gen tiles --family open --count 2 --out f; for k in {1..120}; do mkdir $k; ln f/* "
      "$k; done\n"
      "tar --hard-dereference --zstd -cf a.tar.zst [0-9]*; mkdir tmp");
  EXPECT_EQ(must("ulimit -v 200000; TMPDIR=tmp gridbfs batch a.tar.zst | cut -d/ -f2-"),
            must("gridbfs batch [0-9]*"));
  EXPECT_THAT(must("ls -A tmp"), IsEmpty());
  EXPECT_THAT(run("ulimit -v 200000; TMPDIR=none gridbfs batch a.tar.zst").err,
              HasSubstr("see TMPDIR"));
}

TEST_F(Archives, ManyArchivesNeedFewFileDescriptors) {
  python(
      "import os; os.mkdir('d')\nfor k in range(300): (zip if k % 2 else tar)(f'd/{k}.zip', "
      "('1.in', board))");
  EXPECT_THAT(must("ulimit -n 64; gridbfs batch d 2>&1 >/dev/null"),
              StartsWith("300 files, 300 cases, 0 failures"));
}

TEST_F(Archives, AnswersWrittenInPlacePassCheck) {
  python(R"(
import os
os.makedirs("d/deep")
tar("inner.tar", ("input.1", board))
zip("d/t.zip", ("1.in", board), ("2.in", board), ("2.out", "3"), ("in/3.in", board),
    ("x/inner.tar", open("inner.tar", "rb").read()))
tar("d/deep/u.tar", ("4.in", board))
)");
  must("gridbfs batch d --out d");
  EXPECT_THAT(files_in("d"), ElementsAre("deep/u.tar", "deep/u/4.out", "t.zip", "t/1.out",
                                         "t/out/3.out", "t/x/inner/output.1"));
  write("d/t/2.out", "3\n");
  const auto statuses = [&](const std::string& arguments) {
    return run("gridbfs batch --check --format jsonl " + arguments).column("status");
  };
  for (const char* paths : {"d", "d --threads 4", "d/*", "d/deep d/t.zip"})
    EXPECT_EQ(statuses(paths), std::vector<std::string>(5, "match")) << paths;
  EXPECT_THAT(statuses("d --shard 1/5"), ElementsAre("match"));
  write("d/t/1.out", "4\n");
  write("d/t/5.out", "3\n");
  EXPECT_THAT(statuses("d"), ElementsAre("match", "error", "mismatch", "match", "match", "match"));
}

TEST_F(Archives, ArchivedAnswerIsCheckedButNeverReplaced) {
  python("zip('t.zip', ('1.in', board), ('1.out', '4'), ('2.in', board), ('2.out', '3'))");
  for (const char* call : {". --out .", "t.zip --out t"}) {
    const Result result = run(fmt::format("gridbfs batch {} --force --format jsonl", call));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.column("status"), ElementsAre("error", "match"));
    EXPECT_THAT(result.err,
                HasSubstr("1.out: this is a compressed or archived file, so it was not replaced"));
    EXPECT_THAT(files_in("."), ElementsAre("t.zip"));
  }
}

TEST_F(Archives, SameDirectoryNameInArchiveAndOnDiskNeverSharesAnswer) {
  python("zip('tests.zip', ('data/a/1.in', board), ('data/b/1.in', board))");
  for (const std::string directory : {"tests/data/a/", "tests/data/b/"}) {
    write(directory + "1.in", kFloor);
    write(directory + "1.out", "3\n1 2 3\n");
  }
  const Result result =
      run("gridbfs batch tests/data tests.zip/data --out tests/data --force --format jsonl");
  EXPECT_THAT(result.column("status"), ElementsAre("match", "match", "error", "error"));
  EXPECT_THAT(result.err, HasSubstr("already belongs to tests/data/a/1.in"));
  EXPECT_EQ(must("cat tests/data/*/1.out"), "3\n1 2 3\n3\n1 2 3\n");
}

TEST_F(Archives, SymlinkedArchiveIsWalkedOnce) {
  python(
      "import os; os.mkdir('d')\nfor name in 'abcdefghijk': zip(f'd/{name}.zip', ('x/1.in', "
      "board))");
  must("ln -s a.zip d/z.zip");
  for (const char* threads : {"1", "4"})
    EXPECT_EQ(paths(std::string("d --threads ") + threads).size(), 11U) << threads;
}

TEST_F(Archives, ArchiveIsSkippedOnlyIfExtractedCopyMatchesAndIsSelected) {
  python("zip('tests.zip', ('1.in', board), ('1.out', '4'))");
  write("tests/1.in", kBoard);
  write("tests/1.out", "3");
  const auto check = [&](const std::string& flags = {}) {
    return run("gridbfs batch . --check --format jsonl " + flags);
  };
  EXPECT_THAT(check().column("status"), ElementsAre("match", "mismatch"));
  write("tests/1.out", "4");
  EXPECT_THAT(check().column("path"), ElementsAre("./tests/1.in"));
  EXPECT_THAT(check().err, HasSubstr("1 archive already extracted; skipped ./tests.zip/1.in"));
  EXPECT_THAT(check("--glob 'tests.zip/*.in'").column("path"), ElementsAre("./tests.zip/1.in"));
  // Files at the root of a problem package are not tests.
  write("tests/problem.yaml", "");
  write("tests/data/2.in", kBoard);
  EXPECT_THAT(paths("."), ElementsAre("./tests/data/2.in", "./tests.zip/1.in"));
}

TEST_F(Archives, ExtractedCopyDoesNotHideAnswerInSecondArchive) {
  python("zip('in.zip', ('1.txt', board)); zip('out.zip', ('1.txt', '4'))");
  write("in/1.txt", kBoard);
  write("out/1.txt", "3");
  EXPECT_THAT(run("gridbfs batch . --check --format jsonl").column("status"),
              ElementsAre("match", "mismatch"));
}

TEST_F(Archives, ErrorInSymlinkedArchiveNamesEachPath) {
  must("mkdir d; echo no >d/a.zip; ln -s a.zip d/b.zip");
  EXPECT_THAT(run("gridbfs batch d --format jsonl").column("message"),
              ElementsAre(StartsWith("d/a.zip: "), StartsWith("d/b.zip: ")));
}

TEST_F(Archives, GlobExcludesBrokenSymlinkButNotUnreadableArchive) {
  write("d/1.in", kBoard);
  write("d/1.out", "3");
  must(
      "ln -s nowhere d/notes.md; gridbfs batch d --check --glob '*.in'; zip -qP x d/locked.zip "
      "d/1.out");
  EXPECT_THAT(run("gridbfs batch d --check --glob '*.in'").err, HasSubstr("password"));
}

TEST_F(Archives, ExtractedMemberIsSolvedOnce) {
  python("import os; os.mkdir('d'); zip('d/a.zip', ('x/1.in', board), ('x/2.in', board))");
  for (const char* copy : {"d/x/1.in", "d/a/x/1.in", "d/a/1.in", "d/1.in"}) {
    write(copy, kBoard);
    for (const char* arguments : {"d", "d/*", "d --out o"})
      EXPECT_THAT(paths(arguments), ::testing::UnorderedElementsAre(copy, "d/a.zip/x/2.in"));
    EXPECT_THAT(paths("d/a.zip"), ElementsAre("d/a.zip/x/1.in", "d/a.zip/x/2.in"));
    must("rm -rf o d/x d/a d/1.in");
  }
}

TEST_F(Archives, ManyArchivesMayBeExtractedIntoOneDirectory) {
  python(R"(
import os; os.makedirs("d/data")
for k in range(40):
    tar(f"d/{k}.tar", (f"data/{k}.in", board))
    open(f"d/data/{k}.in", "w").write(board)
)");
  EXPECT_EQ(paths("d").size(), 40U);
}

TEST_F(Archives, TemporaryFileFailureIsNotInputError) {
  const Result result =
      run("gridbfs gen shark --count 3000 | gzip -1 | TMPDIR=absent gridbfs batch -");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, Not(HasSubstr("bad input")));
}

TEST_F(Archives, InPlaceShardsAgreeOnExtractedArchive) {
  python("zip('tests.zip', ('1.in', board), ('1.out', '4'))");
  must("unzip -q tests.zip -d tests");
  EXPECT_THAT(paths(". --out . --force --shard 0/2"), ElementsAre("./tests/1.in"));
  EXPECT_THAT(paths(". --out . --force --shard 1/2"), ElementsAre("./tests.zip/1.in"));
}

TEST_F(Archives, MemberIsDeduplicatedOnlyIfInputAndAnswerMatch) {
  python("zip('tests.zip', ('1.in', board), ('1.out', '4'), ('2.in', board))");
  must("unzip -q tests.zip -d tests; echo 3 >tests/1.out");
  for (const char* flags : {"--out .", "--check"})
    EXPECT_THAT(paths(std::string(". ") + flags),
                ElementsAre("./tests/1.in", "./tests/2.in", "./tests.zip/1.in"));
  must("gridbfs batch . --out ../mirror");
}

}  // namespace
}  // namespace gridbfs::test
