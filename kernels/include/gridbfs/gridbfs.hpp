// Parse, solve and check the two puzzles. Link gridbfs::kernels.
//
// Puzzles, kernels and instruction sets are named as on the command line; `gridbfs kernels` lists
// them. An empty name leaves the choice to gridbfs, and an unknown one throws
// std::invalid_argument.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridbfs/diagnostics.hpp"

namespace gridbfs {

/// "major.minor.patch".
std::string_view version() noexcept;

/// One valid case. It is immutable, cheap to copy, and may be shared between threads.
class Input {
 public:
  [[nodiscard]] std::string_view puzzle() const noexcept;
  [[nodiscard]] int n() const noexcept;
  /// Returns the values after N, in the order of the text.
  [[nodiscard]] std::span<const std::uint8_t> values() const noexcept;

 private:
  friend struct InputAccess;
  struct Data;

  Input(std::shared_ptr<const Data> data, std::size_t index) noexcept;

  std::shared_ptr<const Data> data_;
  std::size_t index_;
};

/// Returns every case of the text, at least one, in any form that the command line reads. Warnings
/// about ignored lines are appended to `warnings`. Throws InputError.
std::vector<Input> parse(std::string_view text, std::string_view puzzle = {},
                         std::vector<Warning>* warnings = nullptr);

/// Makes a case from the values after N, in the order of the text. Throws InputError if they are
/// invalid. Its position is line 1 for N, and else line 2, with the value's number as the column.
Input make_input(std::string_view puzzle, int n, std::span<const std::uint8_t> values);
Input make_input(std::string_view puzzle, int n, std::span<const int> values);

struct Answer {
  std::int64_t value = 0;           ///< shark: seconds; tiles: the number of tiles on the path
  std::vector<std::uint32_t> path;  ///< tiles: the labels of the canonical shortest path

  /// Returns the answer in the judge's format, with a final newline.
  [[nodiscard]] std::string text() const;
  bool operator==(const Answer&) const = default;
};

/// A kernel with its scratch memory. Keep it to reuse that memory, and use it from one thread at a
/// time. A puzzle that has no kernel of the given name is solved by "auto".
class Solver {
 public:
  explicit Solver(std::string_view kernel = {}, std::string_view isa = {});
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  ~Solver();

  /// Throws std::invalid_argument if N exceeds the kernel's limit; "auto" has none.
  Answer solve(const Input& input);
  /// Returns the answers in order. Many small inputs are solved faster together than one at a time.
  std::vector<Answer> solve(std::span<const Input> inputs);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Shark: the meals in order, as cells that count from 1 in row-major order. Tiles: the answer's
/// path.
std::vector<std::uint32_t> route(const Input& input);

/// Judges a program's output. Any shortest path is accepted. Before an output is rejected, the
/// reference solver cross-checks the answer; if the two disagree, that is a bug, and
/// std::runtime_error is thrown.
Verdict check(const Input& input, std::string_view output);
/// Judges an output that answers several inputs in order.
Verdict check(std::span<const Input> inputs, std::string_view output);

}  // namespace gridbfs
