// One file's way through the threads. It is read once, in pieces of a few hundred cases:
//
//     on any thread:   guess where a stretch starts,               solve
//                      read its pieces, solve them                ^     |
//                                   |                             |     v
//     on the caller:             confirm --+--> read what is missing    commit, in order
//                                          |                               ^
//                                          +-------------------------------+
//
// A pipe, a packed file and a text in UTF-16 cannot be read from the middle. They have no
// stretches, so the caller reads all their pieces.
#pragma once

#include "batch/engine/piece.hpp"
#include "batch/engine/resources.hpp"
#include "batch/parallel/ordered_queue.hpp"

namespace gridbfs::batch {

class FileStream {
 public:
  using Step = Ordered<Piece>::Step;

  /// Any thread calls `prepare` with a piece that it has solved, whose place in the file may still
  /// be unknown. It should give back the piece's workspace if the commit does not need that.
  FileStream(Resources& resources, std::unique_ptr<ByteSource> source, Wanted wanted,
             Step prepare = {});

  /// Lets a worker read the first piece, within a share that grows as it must. Throws
  /// Reach::Exceeded, and the stream is then of no use.
  void begin(Budget::Share& share);
  /// After that, returns true if more pieces follow.
  [[nodiscard]] bool is_long() const { return !has_read_all_; }

  /// Reads and solves what is left, and commits each piece in order. Returns why the file was
  /// refused, if it was. Only the caller may finish a stream that is long or has not begun.
  std::optional<Refusal> finish(Step commit);

  [[nodiscard]] const ByteSource& source() const { return *source_; }

 private:
  /// The cases that start between two offsets.
  struct Stretch {
    std::size_t from;
    std::size_t to;
    std::size_t case_bytes;  ///< as many as the last cases had
    Budget::Share share{};
    /// These are there if a guess has led to sound cases. Their lines and numbers count from
    /// anywhere.
    text::Position start{};
    std::vector<Piece> pieces{};
  };

  // These read in turn, and are in file_stream.cpp.
  [[nodiscard]] bool goes_on() const;
  Piece read_piece(FileReader& reader, CaseLimit limit, std::size_t end,
                   const Budget::Share& share) const;
  Piece read_next(std::size_t end, const Budget::Share& share);
  void read_first(Budget::Share& share);
  void read_until(std::size_t end, Ordered<Piece>& unsolved);
  void place(Piece& piece);
  void solve(Piece& piece) const;
  void commit(Piece& piece);

  // These share the reading among the threads, and are in stretches.cpp.
  void read_in_stretches(Ordered<Piece>& unsolved);
  [[nodiscard]] std::size_t least_stretch_bytes() const;
  [[nodiscard]] Stretch cut(std::size_t from) const;
  void guess(const core::Puzzle& puzzle, Stretch& stretch) const;
  void confirm(Stretch& stretch, Ordered<Piece>& unsolved);

  Resources& resources_;
  std::unique_ptr<ByteSource> source_;
  Wanted wanted_;
  Step prepare_;
  Step commit_;

  std::unique_ptr<FileReader> reader_;
  std::optional<Piece> first_;
  Extent text_;                       ///< the whole file, if it is read in stretches
  bool is_reader_behind_ = false;     ///< A stretch has gone past `reader_`.
  std::optional<ExtentSource> rest_;  ///< what `reader_` reads once it has caught up

  // These tell of the pieces that have their place.
  text::Position known_;  ///< where they end
  std::size_t values_after_ = 0;
  text::Warnings warnings_;
  std::size_t bytes_ = 0;
  std::size_t case_bytes_ = 0;  ///< These two are the means of the last piece.
  std::size_t case_values_ = 0;
  std::size_t waste_bytes_ = 0;  ///< that a cut among such cases would have two threads read
  bool has_read_all_ = false;

  std::optional<Refusal> refusal_;  ///< of the first piece that had one
};

}  // namespace gridbfs::batch
