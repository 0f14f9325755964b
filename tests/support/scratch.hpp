#pragma once

#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace gridbfs::test {

/// A fresh temporary directory, which is the working directory for the object's lifetime.
class ScratchDirectory {
 public:
  ScratchDirectory() {
    std::string pattern = std::filesystem::temp_directory_path() / "gridbfs-scratch-XXXXXX";
    if (::mkdtemp(pattern.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), pattern);
    top_ = pattern;
    std::filesystem::current_path(top_);
  }
  ScratchDirectory(const ScratchDirectory&) = delete;
  ~ScratchDirectory() {
    ::setenv("TMPDIR", top_.parent_path().c_str(), 1);  // A test may have changed it.
    std::filesystem::current_path(top_.parent_path());
    std::filesystem::remove_all(top_);
  }

 private:
  std::filesystem::path top_;
};

}  // namespace gridbfs::test
