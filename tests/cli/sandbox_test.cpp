// The sandbox for judged programs: their working directory, and what they are allowed to do.
#include <netinet/in.h>
#include <sys/socket.h>

#include "batch/system/file.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class JudgeSandbox : public ShellFixture {
 protected:
  void SetUp() override {
    ShellFixture::SetUp();
    write("tests/a.in", kBoard);
    must("mkdir tmp");
  }
  void TearDown() override {
    EXPECT_THAT(must("ls -A tmp"), IsEmpty());
    ShellFixture::TearDown();
  }

  /// Judges a program that runs the script and, if that succeeds, prints the correct answer. In the
  /// script, $HERE is the directory from which gridbfs was started.
  [[nodiscard]] Result judge(const std::string& script, const std::string& flags = {}) const {
    write("../program.sh", fmt::format("set -e; HERE='{}'\n{}\necho 3\n",
                                       std::filesystem::current_path().native(), script));
    return run("SECRET=swordfish TMPDIR=tmp gridbfs judge tests --format jsonl " + flags +
               " -- bash ../program.sh 3>>inherited");
  }
  [[nodiscard]] std::string verdict(const std::string& script,
                                    const std::string& flags = {}) const {
    return fmt::format("{}", fmt::join(judge(script, flags).column("verdict"), " "));
  }
};

TEST_F(JudgeSandbox, EachRunGetsFreshWorkingDirectory) {
  write("tests/a.in", repeated(kBoard, 24));
  write("scratch.txt", "left here by somebody");
  const std::string all_accepted = repeated("AC ", 23) + "AC";
  EXPECT_EQ(verdict("[[ ! -e scratch.txt && $TMPDIR == $PWD ]]; echo $$ >scratch.txt; sleep 0.01\n"
                    "[[ $(<scratch.txt) == $$ ]]; touch $(mktemp); echo >/dev/null; mkdir a; mv "
                    "scratch.txt a",
                    "--threads 8"),
            all_accepted);
  must("TMPDIR=tmp gridbfs judge tests -- sh -c 'echo 3 >scratch.txt; cat scratch.txt'");
  EXPECT_EQ(read_file("scratch.txt"), "left here by somebody");
}

TEST_F(JudgeSandbox, WorkingDirectoryIsAlwaysRemoved) {
  must(
      "TMPDIR=tmp unprivileged gridbfs judge tests --timeout 30 -- python3 -c '\nimport os\n"
      "os.mkdir(\"locked\", 0o300); open(\"locked/a\", \"w\")\n"
      "for _ in range(1500): os.mkdir(\"deep\"); os.chdir(\"deep\")\nprint(3)'");
  const Result stopped =
      run("set -m; TMPDIR=tmp gridbfs judge tests -- sh -c 'touch up; sleep 600' &\n"
          "until [ -e tmp/*/up ]; do sleep 0.01; done; kill -INT $!; wait $!");
  EXPECT_EQ(stopped.status, 130);
}

TEST_F(JudgeSandbox, BlocksOutsideWritesUnlessTrusted) {
  for (const char* action :
       {"echo >>$HERE/victim", "rm $HERE/victim", "mv $HERE/victim $HERE/other", "echo >$HERE/new",
        "chmod 0 $HERE/victim", "touch -d 2001-01-01 $HERE/victim",
        "ln $HERE/victim $HERE/tests/link; rm $HERE/tests/link",
        "ln -f $HERE/victim mine; echo >>mine", "echo >tests/.hidden", "echo >&3",
        "python3 -c \"import os; os.truncate('$HERE/victim', 0)\"",
        "python3 -c \"import os; os.utime(os.open('$HERE/victim', os.O_RDONLY))\"",
        "touch $HERE/victim"}) {
    must("rm -f victim; echo grades >victim; touch -d 2020-01-01 victim");
    const std::string before = must("stat -c '%a %Y %s' victim");
    EXPECT_EQ(verdict(action), "RE") << action;
    EXPECT_EQ(must("stat -c '%a %Y %s' victim"), before) << action;
    EXPECT_EQ(verdict(action, "--trust"), "AC") << action;
  }
  EXPECT_THAT(judge("rm tests/a.in").out, HasSubstr("unless you give --trust"));
  EXPECT_EQ(verdict("cat $HERE/tests/a.in tests/a.in /dev/stdin >/dev/stderr"), "AC");
}

TEST_F(JudgeSandbox, UtimeOnDescriptorChangesNoTimestamp) {
  must("touch -d 2020-01-01 victim");
  const std::string before = must("stat -c %Y victim");
  EXPECT_EQ(verdict("python3 -c 'import os; os.utime(0)' <$HERE/victim"), "AC");
  EXPECT_EQ(must("stat -c %Y victim"), before);
}

TEST_F(JudgeSandbox, BlockedOperationsReportTheirCause) {
  write("a.cpp", "int main() {}\n");
  for (const auto& [script, cause] : {
           std::pair("python3 -c 'import multiprocessing; multiprocessing.Lock()'", "/dev/shm"),
           {"c++ $HERE/a.cpp -o mine; ./mine", "what it has compiled"},
           {"echo >own; chmod +x own", "a file's mode"},
           {"echo >own; echo >$HERE/other", "only in its own directory"},
       }) {
    EXPECT_THAT(judge(script, "--timeout 20").column("message"),
                ElementsAre(::testing::AllOf(HasSubstr(cause), HasSubstr("--trust"))));
    EXPECT_EQ(verdict(script, "--timeout 20 --trust"), "AC") << script;
  }
  // The seccomp filter kills a 32-bit program with SIGSYS.
  EXPECT_THAT(judge("kill -SYS $$").out, HasSubstr("a 32-bit program"));
}

TEST_F(JudgeSandbox, BlocksSocketsUnlessTrusted) {
  const batch::Descriptor server(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  ASSERT_EQ(::bind(server.get(), generic, size), 0);
  ASSERT_EQ(::listen(server.get(), 4), 0);
  ::getsockname(server.get(), generic, &size);
  const std::string script = fmt::format("echo >/dev/tcp/127.0.0.1/{}", ntohs(address.sin_port));
  EXPECT_EQ(verdict(script), "RE");
  EXPECT_EQ(verdict(script, "--trust"), "AC");
}

TEST_F(JudgeSandbox, HidesEnvironmentUnlessTrusted) {
  for (const char* script : {"[[ -n $SECRET ]]", "grep -q swordfish /proc/$PPID/environ"}) {
    EXPECT_EQ(verdict(script), "RE") << script;
    EXPECT_EQ(verdict(script, "--trust"), "AC") << script;
  }
}

TEST_F(JudgeSandbox, RunsNoUntrustedProgramWithoutLandlock) {
  for (const char* call : {"judge tests", "stress shark"}) {
    const Result result =
        run(fmt::format("TMPDIR=tmp without-landlock gridbfs {} -- touch $PWD/ran", call));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("--trust"));
    EXPECT_FALSE(std::filesystem::exists("ran"));
  }
  must("without-landlock gridbfs judge tests --trust -- echo 3");
}

TEST_F(JudgeSandbox, InputFileOptionProvidesCaseAsFile) {
  write("input.txt", "an old one");
  write("tests/a.in", std::string(kBoard) + "2\n9 1\n1 0\n");
  const std::string script = "cat input.txt >copy; cmp copy -; echo >>input.txt";
  EXPECT_EQ(verdict(script, "--input-file input.txt --threads 1"), "AC AC");
  EXPECT_EQ(verdict(script, "--input-file input.txt --trust"), "AC AC");
  EXPECT_EQ(verdict("cmp input.txt -; echo >>input.txt", "--input-file input.txt --threads 1"),
            "AC AC");
  EXPECT_THAT(judge(script).out, HasSubstr("--input-file PATH"));
  EXPECT_EQ(judge(script, "--input-file ../input.txt").status, 2);
  EXPECT_EQ(read_file("input.txt"), "an old one");
}

TEST_F(JudgeSandbox, RelativePathsInCommandsResolve) {
  write("mine.py", "import helper\nprint(helper.answer)\n");
  write("helper.py", "answer = 3\n");
  write("start.sh", "python3 -m mine\n");
  must(
      "mkdir below; cp \"$(command -v mistaken-solver)\" mine; export TMPDIR=$PWD/tmp\n"
      "gridbfs judge tests --program ./mine --program 'python3 mine.py' --program 'sh start.sh'\n"
      "cd below; gridbfs judge ../tests -- ../mine");
}

TEST_F(JudgeSandbox, MemoryIsLimitedByDefault) {
  if (GRIDBFS_SANITIZED) GTEST_SKIP() << "once is enough for two gigabytes";
  EXPECT_THAT(judge("head -c 3000M /dev/zero | tail", "--timeout 1.5").column("message"),
              ElementsAre("more than 2048 MB of memory"));
}

}  // namespace
}  // namespace gridbfs::test
