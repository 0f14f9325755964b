#include "kernels/core/grid.hpp"

#include <cassert>

namespace gridbfs::core {

std::uint8_t* GridList::reserve(std::size_t count, std::size_t kept) {
  const std::size_t allocations = memory_.allocations();
  const std::size_t live = used_ + kept == 0 ? 0 : kGridPadding + used_ + kept;
  auto* const memory = memory_.reserve<std::uint8_t>(2 * kGridPadding + used_ + count, live);
  if (memory_.allocations() != allocations) {
    std::fill_n(memory, kGridPadding, 0);
    const std::uint8_t* values = memory + kGridPadding;
    for (Grid& grid : grids_) {
      grid.values = {values, grid.values.size()};
      values += grid.values.size();
    }
  }
  return memory + kGridPadding + used_;
}

void GridList::commit(int n, std::size_t count) {
  assert(2 * kGridPadding + used_ + count <= memory_.capacity());
  std::uint8_t* const values = memory_.data<std::uint8_t>() + kGridPadding + used_;
  grids_.push_back({n, {values, count}});
  used_ += count;
}

void GridList::add(Grid grid) {
  std::ranges::copy(grid.values, reserve(grid.values.size()));
  commit(grid.n, grid.values.size());
}

void GridList::truncate(std::size_t count) {
  for (; grids_.size() > count; grids_.pop_back()) used_ -= grids_.back().values.size();
}

void Answers::reset(std::size_t count, std::string_view kernel) {
  kernel_ = kernel;
  entries_.assign(count, Entry{});
  used_ = 0;
}

void Answers::set(std::size_t index, std::int64_t value, std::uint32_t goal) {
  entries_[index] = {.value = value, .goal = goal};
}

std::uint32_t* Answers::reserve_path(std::size_t max_length) {
  return labels_.reserve<std::uint32_t>(used_ + max_length, used_) + used_;
}

void Answers::set_path(std::size_t index, std::size_t length) {
  assert(length > 0 && (used_ + length) * sizeof(std::uint32_t) <= labels_.capacity());
  entries_[index] = {static_cast<std::int64_t>(length), used_, static_cast<std::uint32_t>(length),
                     labels_.data<std::uint32_t>()[used_ + length - 1]};
  used_ += length;
}

AnswerView Answers::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const std::uint32_t* const path = labels_.data<std::uint32_t>() + entry.path_begin;
  return {entry.value, {path, entry.path_size}, entry.goal, kernel_};
}

}  // namespace gridbfs::core
