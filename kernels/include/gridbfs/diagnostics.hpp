// Errors and warnings about an input, and verdicts on an answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>

namespace gridbfs {

/// A position in a text. Line and column count from 1; columns count characters, not bytes.
struct Location {
  std::size_t line = 1;
  std::size_t column = 1;
};

/// Text that is not a valid input. `what()` reads "line:column: cause".
class InputError : public std::runtime_error {
 public:
  InputError(Location where, const std::string& cause)
      : std::runtime_error(std::to_string(where.line) + ':' + std::to_string(where.column) + ": " +
                           cause),
        where_(where) {}

  [[nodiscard]] Location where() const noexcept { return where_; }

 private:
  Location where_;
};

/// A line that was ignored, such as a title or a pasted answer.
struct Warning {
  Location where;
  std::string message;
};

/// The checker's judgement of a program's output.
struct Verdict {
  enum class Kind : std::uint8_t {
    accepted,
    wrong,      ///< well formed, but not a correct answer
    malformed,  ///< not numbers, or too few or too many of them
  };

  Kind kind = Kind::accepted;
  std::string reason;  ///< the first error; empty when accepted

  [[nodiscard]] bool accepted() const noexcept { return kind == Kind::accepted; }
};

}  // namespace gridbfs
