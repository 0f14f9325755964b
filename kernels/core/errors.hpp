// The exceptions that end a command.
#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace gridbfs::core {

/// An exception whose message is formatted.
template <class Base>
struct Formatted : Base {
  template <class... Args>
  explicit Formatted(fmt::format_string<Args...> message, Args&&... args)
      : Base(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// The arguments are invalid. The program follows the message with a pointer to --help.
using UsageError = Formatted<std::invalid_argument>;
/// The arguments are valid, but the operation failed.
using RunError = Formatted<std::runtime_error>;

}  // namespace gridbfs::core
