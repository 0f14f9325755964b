#include "kernels/core/answers.hpp"

namespace gridbfs::core {

void Answers::reset(std::size_t count) {
  entries_.assign(count, Entry{});
  used_ = 0;
}

void Answers::set(std::size_t index, std::int64_t value, std::uint32_t goal) {
  entries_[index] = {.value = value, .goal = goal};
}

std::uint32_t* Answers::path_room(std::size_t most) {
  return labels_.reserve<std::uint32_t>(used_ + most, used_) + used_;
}

void Answers::set_path(std::size_t index, std::size_t length) {
  entries_[index] = {static_cast<std::int64_t>(length), used_, static_cast<std::uint32_t>(length),
                     labels_.data<std::uint32_t>()[used_ + length - 1]};
  used_ += length;
}

AnswerView Answers::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  return {
      entry.value, {labels_.data<std::uint32_t>() + entry.path_begin, entry.path_size}, entry.goal};
}

}  // namespace gridbfs::core
