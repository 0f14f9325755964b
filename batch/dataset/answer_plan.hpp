#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "batch/dataset/layout.hpp"
#include "batch/dataset/walker.hpp"
#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

struct AnswerPlace {
  std::string path;
  bool exists = false;
};

struct AnswerPlan {
  std::optional<AnswerPlace> check;  ///< the answer that lies with the input
  std::optional<AnswerPlace> out;    ///< the one to write
  std::string conflict;              ///< why the input can have neither
};

/// Decides each input's answer files. It sees the inputs in order on one thread, so which of two
/// rivals gets a name never depends on timing.
class AnswerPlanner {
 public:
  /// Makes the `out` directory. Throws FileError and std::invalid_argument.
  explicit AnswerPlanner(const BatchOptions& options);

  AnswerPlan plan(const InputFile& input);

  /// The files that the caller named, which are inputs whatever they are called.
  [[nodiscard]] const std::set<FileId>& named_inputs() const { return named_inputs_; }

 private:
  /// A directory where answers lie or go, listed once.
  struct Listing {
    Names names;
    std::unordered_map<std::string, std::string> owners;  ///< answer name -> its input
  };

  /// Where an input's directory stands among the answers.
  struct Home {
    std::filesystem::path absolute;
    std::string prefix;  ///< as messages spell it
    std::filesystem::path
        top;  ///< of the mirror; empty beside the inputs, where nothing is written
    std::vector<std::string> partners;  ///< the folders that the pairing rule leads to

    /// A folder is empty, or a relative path.
    [[nodiscard]] std::filesystem::path absolute_of(const std::string& folder) const {
      return folder.empty() ? absolute : (absolute / folder).lexically_normal();
    }
    [[nodiscard]] std::string prefix_of(const std::string& folder) const {
      return folder.empty()
                 ? prefix
                 : as_prefix(std::filesystem::path(prefix + folder).lexically_normal().native());
    }
  };

  struct Found {
    std::string folder;
    std::string file;
  };

  void move_to(const std::string& prefix);
  Found find(const Home& home, std::string_view name);
  AnswerPlace locate(const Home& home, const AnswerName& fresh, const InputFile& input,
                     std::string& conflict);
  Listing& listing(const Home& home, const std::string& folder);
  void forget_passed();

  const BatchOptions& options_;
  std::filesystem::path root_;  ///< the deepest directory that holds every path
  std::filesystem::path out_;
  std::set<FileId> named_inputs_;
  std::optional<std::string> prefix_;
  Home beside_;
  Home mirror_;
  std::map<std::filesystem::path, Listing> listings_;
  std::map<std::filesystem::path, std::string> named_owners_;  ///< answer -> the named input
};

}  // namespace gridbfs::batch
