// A forked child process that answers requests, one at a time.
#pragma once

#include <type_traits>

#include <sys/socket.h>

#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// A string of fixed capacity. It is trivially copyable, so it can be part of a message.
template <std::size_t kCapacity>
class FixedString {
 public:
  /// Truncates the text to the capacity.
  void assign(std::string_view text) { size_ = text.copy(bytes_.data(), kCapacity); }
  [[nodiscard]] std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  std::array<char, kCapacity> bytes_{};
  std::size_t size_ = 0;
};

/// One end of the socket pair between parent and child. A message is a trivially copyable struct.
class Channel {
 public:
  explicit Channel(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  /// If the other end is gone, the next `receive` says so.
  template <class Message>
  void send(const Message& message) const {
    static_assert(std::is_trivially_copyable_v<Message>);
    ::send(fd(), &message, sizeof message, MSG_NOSIGNAL);
  }

  /// Returns nothing if the other end is gone, or once `give_up`, which is polled, returns true.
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

/// Construct it while this process is single-threaded: a forked child inherits the locks of other
/// threads, but not the threads.
class Subprocess {
 public:
  /// The child calls `serve`, and then exits. Throws FileError.
  explicit Subprocess(const std::function<void(const Channel&)>& serve);
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess() { finish(); }

  [[nodiscard]] const Channel& channel() const { return channel_; }

  [[nodiscard]] pid_t id() const { return pid_; }

  /// Shuts down the channel, and waits for the child to exit. Returns the wait status.
  int finish();
  /// Like `finish`, for a child that may not be listening: first kills it and its process group.
  int kill();
  /// The channel cannot show an exit, since a child of the subprocess may hold it open.
  [[nodiscard]] bool has_exited() const;

 private:
  Channel channel_;
  pid_t pid_ = 0;
};

/// Does not reap the child, so its process id cannot be reused before its group is killed.
bool has_ended(pid_t child);

/// Describes a wait status: "ended by signal 6 (Aborted)", or "exit status 1".
std::string describe_wait_status(int status);

/// Disables core dumps and sets an online judge's large stack, for this process and its
/// descendants.
void set_judge_limits();

/// Prepares a subprocess to run a user's code: it gets a judge's limits, dies with its parent,
/// leads a process group, and has its standard output redirected to standard error.
void prepare_for_user_code();

}  // namespace gridbfs::batch
