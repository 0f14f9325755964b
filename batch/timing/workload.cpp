#include "batch/timing/workload.hpp"

namespace gridbfs::batch::compare {
namespace {

core::OwnedGrid with_one_value_changed(const core::Syntax& syntax, core::Grid grid) {
  core::OwnedGrid changed = core::copy_of(grid);
  std::uint8_t& value =
      changed.values.back() != syntax.marker ? changed.values.back() : changed.values.front();
  if (value != syntax.marker) value = value == syntax.max_value ? syntax.min_value : value + 1;
  return changed;
}

}  // namespace

Workload::Answer::Answer(core::AnswerView answer) : value(answer.value), goal(answer.goal) {
  for (const std::uint32_t label : answer.path) path = (path ^ label) * 0x100000001B3 + 1;
}

Workload::Workload(const Dataset& its_dataset) : dataset(its_dataset) {
  core::Solver solver(dataset.puzzle->automatic(), core::choose_isa());
  core::Answers answers;
  right.reserve(dataset.grids.size());
  for (const auto span : dataset.spans()) {
    solver.solve(span, answers);
    for (std::size_t k = 0; k < span.size(); ++k) right.emplace_back(answers[k]);
  }
  const std::span<const core::Grid> grids = dataset.grids.grids();
  first_of_warm_up = std::ranges::max_element(grids, {}, &core::Grid::n) - grids.begin();
  const Spans spans = dataset.spans({first_of_warm_up, kSpan.cases});
  for (const core::Grid grid : spans.front())
    warm_up.add(with_one_value_changed(dataset.puzzle->syntax, grid).view());
}

}  // namespace gridbfs::batch::compare
