// A forked copy of this process that answers requests, one at a time.
#pragma once

#include <type_traits>

#include <sys/socket.h>

#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// Text of a bounded length, which can be part of a message.
template <std::size_t kCapacity>
class Text {
 public:
  /// Keeps as much of the start as fits.
  void assign(std::string_view text) { size_ = text.copy(bytes_.data(), kCapacity); }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, kCapacity> bytes_{};
  std::size_t size_ = 0;
};

/// One end of the line between the two. A message is a plain struct.
class Channel {
 public:
  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  /// If the other end is gone, the next `receive` says so.
  template <class Message>
  void send(const Message& message) const {
    static_assert(std::is_trivially_copyable_v<Message>);
    ::send(fd(), &message, sizeof message, MSG_NOSIGNAL);
  }

  /// Returns nothing if the other end is gone, or once `give_up`, which is asked now and then, says
  /// so.
  template <class Message>
  [[nodiscard]] std::optional<Message> receive(const std::function<bool()>& give_up = {}) const {
    Message message{};
    if (!wait(give_up) || ::recv(fd(), &message, sizeof message, 0) != sizeof message) return {};
    return message;
  }

  [[nodiscard]] int fd() const { return socket_.get(); }

 private:
  [[nodiscard]] bool wait(const std::function<bool()>& give_up) const;

  Descriptor socket_;
};

/// Make it while this process has one thread: the copy gets no other, but all their locks.
class Subprocess {
 public:
  /// The copy calls `serve`, and then ends. Throws FileError.
  explicit Subprocess(const std::function<void(const Channel&)>& serve);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess() { finish(); }

  [[nodiscard]] const Channel& channel() const { return channel_; }

  [[nodiscard]] pid_t id() const { return pid_; }

  /// Hangs up and waits for its end. Returns the wait status.
  int finish();
  /// Does the same for one that may not be listening, and ends its process group too.
  int kill();
  /// The channel cannot tell this, since a child of the subprocess may hold it open.
  [[nodiscard]] bool is_over() const;

 private:
  Channel channel_;
  pid_t pid_ = 0;
};

/// It does not reap the child, so its id cannot pass to another process before its group is killed.
bool has_ended(pid_t child);

/// Describes a wait status: "ended by signal 6 (Aborted)", or "exit status 1".
std::string describe_end(int status);

/// This process and those that it starts leave no core dump, and get a judge's deep stack.
void set_judges_limits();

/// Prepares a subprocess to run somebody's code: it has those limits, it dies with its parent,
/// it leads a process group, and what it prints goes to standard error.
void become_expendable();

}  // namespace gridbfs::batch
