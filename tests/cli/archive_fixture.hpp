#pragma once

#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {

class Archives : public ShellFixture {
 protected:
  /// Runs Python code, with helpers: `tar` and `zip` write archives from (name, text) pairs, and
  /// `patch` replaces bytes in a file.
  void python(const std::string& code) const {
    write("../make.py", R"(
import io, tarfile, zipfile
board = "3\n0 0 1\n0 0 0\n0 9 0\n"
def tar(path, *members):
    with tarfile.open(path, "w") as archive:
        for name, text, *kind in members:
            info = tarfile.TarInfo(name)
            if kind:
                info.type, info.linkname, text = kind[0], text, ""
            info.size = len(text)
            archive.addfile(info, io.BytesIO(text.encode()))
def zip(path, *members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in members:
            archive.writestr(name, text)
def patch(path, old, new):
    data = open(path, "rb").read()
    open(path, "wb").write(data.replace(old, new))
)" + code);
    must("python3 -W ignore ../make.py");
  }

  [[nodiscard]] std::vector<std::string> paths(const std::string& arguments) const {
    return run("gridbfs batch --format jsonl " + arguments).column("path");
  }

  void expect_error(const std::string& archive, const std::string& cause) const {
    const Result result = run("gridbfs batch " + archive);
    EXPECT_EQ(result.status, 1) << archive;
    EXPECT_THAT(result.err, StartsWith(archive));
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
};

}  // namespace gridbfs::test
