// The threads and the memory of a run, and the streaming of one file's cases through them.
#pragma once

#include <functional>

#include "batch/run/pieces.hpp"
#include "batch/run/pool.hpp"

namespace gridbfs::batch {

class Engine {
 public:
  Engine(core::Selection selection, int threads)
      : selection_(std::move(selection)), pool_(threads), spaces_(selection_) {}

  Pool& pool() { return pool_; }
  Workspaces& spaces() { return spaces_; }
  [[nodiscard]] const core::Selection& selection() const { return selection_; }
  [[nodiscard]] text::CaseReader new_reader() const {
    return {selection_.candidates(), selection_.isa()};
  }

  /// Solves a file on all threads in bounded memory, and hands its pieces to `take` in order.
  /// Throws as `read_some`; for a regular file, before the first piece.
  void stream(FileSource& source, text::CaseReader& reader, bool with_paths,
              const std::function<void(const Piece&)>& take);

 private:
  core::Selection selection_;
  Pool pool_;
  Workspaces spaces_;
};

}  // namespace gridbfs::batch
