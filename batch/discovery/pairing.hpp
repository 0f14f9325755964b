// Stage 2 of test discovery: pairing inputs with answers.
//
// The owner of an answer file follows from the file's name and from the inputs around it, whether
// or not the file exists. So it cannot depend on what a run has selected or written. The inputs of
// the answer's own directory come first, then those of archives that would be extracted there, and
// then those of twin directories, the closest spelling first. Among the inputs of one directory,
// the best NameMatch wins.
//
// Twin directories differ only in a word such as in or out, as tests/in/ and tests/out/ do. The
// mirror of a directory is the one under --out with the same relative path.
#pragma once

#include <list>

#include "batch/discovery/directories.hpp"

namespace gridbfs::batch {

/// A directory of inputs.
struct InputDirectory : OpenDirectory {
  DirectoryPath extracted;  ///< where its files would lie outside their archives
};

/// A directory in which answers are looked for.
struct AnswerDirectory : OpenDirectory {
  DirectoryPath in_dataset;  ///< the directory that it mirrors, or else its own path
  bool is_twin;              ///< This is a twin of the inputs' directory.
  bool is_writable;          ///< It does not lie outside the directory of --out.
  /// The directories whose inputs come first when they claim an answer here.
  std::vector<InputDirectory> rivals{};
};

/// Where an input's answer lies, or will go.
struct AnswerLocation {
  [[nodiscard]] bool exists() const { return index.has_value(); }
  [[nodiscard]] FileRef file() const { return directory->file(index.value_or(0)); }
  [[nodiscard]] std::string path() const {
    return exists() ? file().path() : directory->path.prefix + new_name;
  }

  const AnswerDirectory* directory = nullptr;
  std::optional<std::size_t> index{};  ///< of an answer that exists
  std::string new_name{};
  std::string owner{};  ///< the path of another input that has this name; then there is no answer
};

/// Pairs the inputs of one directory. The results point into it.
class Pairing {
 public:
  Pairing(InputDirectory inputs, Directories& directories)
      : inputs_(std::move(inputs)),
        directories_(directories),
        ext_(directories.arguments.options.ext) {}

  std::vector<AnswerLocation> pair(std::span<const std::string_view> inputs);

  /// Returns the directories in which `pair` has looked. The first is the inputs' own, or its
  /// mirror.
  [[nodiscard]] const std::list<AnswerDirectory>& searched() const { return searched_; }
  /// Returns the indices of the answers there that nobody owns. `judged` is the result of `pair`.
  [[nodiscard]] std::vector<std::size_t> orphans(const AnswerDirectory& directory,
                                                 std::span<const AnswerLocation> judged) const;

 private:
  struct Claim {
    [[nodiscard]] bool beats(const Claim& other) const {
      return match != other.match ? match > other.match : input < other.input;
    }

    std::string_view input;
    NameMatch match;
  };

  void search(const AnswerDirectory& directory, std::span<const std::string_view> inputs,
              std::span<AnswerLocation> results) const;
  [[nodiscard]] std::optional<std::size_t> best_answer(const AnswerDirectory& directory,
                                                       std::string_view input) const;
  void name_new_answers(const DirectoryPath& home, std::span<const std::string_view> inputs,
                        std::span<AnswerLocation> results);
  /// Removes the answers that these inputs claim. Those that they do not use become orphans.
  void take_claimed(const InputDirectory& inputs, bool is_closest_twin,
                    const AnswerDirectory& directory, std::vector<std::size_t>& unclaimed,
                    std::vector<std::size_t>& orphans) const;

  const AnswerDirectory& answer_directory(const DirectoryPath& in_dataset, bool is_twin);
  /// Returns nothing for a directory that a separate output directory does not mirror.
  [[nodiscard]] std::optional<DirectoryPath> mirror_of(const DirectoryPath& in_dataset) const;
  /// Visits the directories whose inputs may claim answers there, by priority, until `visit`
  /// returns false.
  void for_each_claimant(const AnswerDirectory& directory,
                         const std::function<bool(const InputDirectory&)>& visit) const;

  /// With --ext, only an answer of the name that --out would write is judged.
  [[nodiscard]] bool may_judge(const InputDirectory& inputs, std::string_view input,
                               std::string_view answer) const;
  [[nodiscard]] std::optional<NameMatch> match(const InputDirectory& inputs, std::string_view input,
                                               const AnswerDirectory& directory,
                                               std::string_view answer) const;
  [[nodiscard]] std::optional<Claim> best_claim(const InputDirectory& inputs,
                                                const AnswerDirectory& directory,
                                                std::string_view answer,
                                                std::string_view except = {}) const;
  /// Returns the path of an input that has a better claim, or "".
  [[nodiscard]] std::string other_owner(const AnswerDirectory& directory, std::string_view answer,
                                        const Claim& own) const;

  InputDirectory inputs_;
  Directories& directories_;
  std::string_view ext_;
  std::list<AnswerDirectory> searched_;
};

}  // namespace gridbfs::batch
