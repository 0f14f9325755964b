#include "kernels/core/answers.hpp"

namespace gridbfs::core {

void Answers::reset(std::size_t count) {
  entries_.assign(count, Entry{});
  used_ = 0;
}

void Answers::set(std::size_t index, std::int64_t value) { entries_[index].value = value; }

std::uint32_t* Answers::path_end(std::size_t most) {
  auto* const labels = labels_.reserve<std::uint32_t>(used_ + most, used_);
  used_ += most;
  return labels + used_;
}

void Answers::set_path(std::size_t index, const std::uint32_t* first) {
  const auto begin = static_cast<std::size_t>(first - labels_.data<std::uint32_t>());
  entries_[index] = {static_cast<std::int64_t>(used_ - begin), begin, used_ - begin};
}

AnswerView Answers::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  return {entry.value, {labels_.data<std::uint32_t>() + entry.path_begin, entry.path_size}};
}

}  // namespace gridbfs::core
