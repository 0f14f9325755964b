#include "batch/timing/kernel_worker.hpp"

#include "batch/timing/memory_layout.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::compare {
namespace {

core::OwnedGrid with_one_value_changed(const core::Syntax& syntax, core::Grid grid) {
  core::OwnedGrid changed = core::copy_of(grid);
  std::uint8_t& value =
      changed.values.back() != syntax.marker ? changed.values.back() : changed.values.front();
  if (value != syntax.marker) value = value == syntax.max_value ? syntax.min_value : value + 1;
  return changed;
}

class KernelWorker {
 public:
  KernelWorker(const Candidate& candidate, const Workload& workload, CallRecord& record)
      : candidate_(candidate),
        workload_(workload),
        dataset_(workload.dataset),
        kernel_(candidate.is_plugin() ? load_kernel(*candidate.plugin, *dataset_.puzzle, record)
                                      : *candidate.builtin),
        solver_(kernel_, candidate.isa) {
    const auto* const builtin_code = reinterpret_cast<const void*>(kernel_.builds.front());
    copy_code_pages(candidate.is_plugin() ? code_of_plugin() : builtin_code);
  }

  Reply serve(const Request& request) {
    reply_ = {};
    if (request.task == Task::warm_up) {
      warm_up(request.cases.count);
    } else if (request.task == Task::background_time) {
      reply_.sample.seconds = background_cpu_seconds();
    } else if (request.task == Task::count) {
      count(dataset_.spans(request.cases));
    } else if (request.task == Task::time_slice) {
      run_slice(dataset_.spans(request.cases), request.seconds);
    } else {
      check(dataset_.spans(request.cases, request.task == Task::check ? kSpan.cases : 1),
            request.seconds);
    }
    return reply_;
  }

 private:
  void warm_up(std::size_t count) {
    const std::span<const core::Grid> grids = workload_.warm_up.grids();
    solver_.solve(grids.first(std::min(count, grids.size())), answers_.front());
  }

  void count(const Spans& spans) {
    constexpr std::uint64_t kMaxScratchAllocations = 64;
    const auto pass = [&] {
      reply_.work = {};
      for (const auto span : spans) {
        solver_.solve(span, answers_.front(), &reply_.work);
        check_answers(span, answers_.front());
      }
    };
    pass();
    // A few allocations may only have grown the scratch memory, so count again now that it is warm.
    if (reply_.work.allocations > 0 && reply_.work.allocations < kMaxScratchAllocations) pass();
  }

  void check(const Spans& spans, double max_seconds) {
    const double background_before = background_cpu_seconds();
    core::GridList originals;
    for (const auto span : spans) {
      originals.truncate(0);
      for (const core::Grid grid : span) originals.add(grid);
      const CpuTimer timer;
      solver_.solve(span, answers_.front());
      reply_.sample += timer.sample(span.size());
      for (std::size_t k = 0; k < span.size(); ++k) {
        if (span[k].bytes() != originals.grids()[k].bytes())
          record_error(span[k], "it changes its input");
      }
      check_answers(span, answers_.front());
      if (has_error() || reply_.sample.seconds > max_seconds) break;
    }
    reply_.background_seconds = background_cpu_seconds() - background_before;
    reply_.sample.seconds += reply_.background_seconds;
  }

  /// Only the kernel runs between the two readings of the clock. So each span has its own answer
  /// buffer, which is checked afterwards.
  void run_slice(const Spans& spans, double min_seconds) {
    if (answers_.size() < spans.size()) add_answers(spans);
    touch_pages(spans);
    const std::size_t cases = spans.back().data() + spans.back().size() - spans.front().data();
    for (std::size_t passes = 1; reply_.sample.cases == 0 || reply_.sample.seconds < min_seconds;
         passes *= 2) {
      const CpuTimer timer;
      for (std::size_t pass = 0; pass < passes; ++pass) {
        for (std::size_t k = 0; k < spans.size(); ++k) solver_.solve(spans[k], answers_[k]);
      }
      reply_.sample = timer.sample(passes * cases);
    }
    for (std::size_t k = 0; k < spans.size(); ++k) check_answers(spans[k], answers_[k]);
  }

  /// Pre-faults the input. A forked process takes a page fault on its first use of each page, which
  /// in a virtual machine costs as much as searching the page.
  static void touch_pages(const Spans& spans) {
    constexpr std::size_t kPage = 4096;
    const volatile std::uint8_t* const first = spans.front().front().values.data();
    const std::size_t bytes = &spans.back().back().values.back() - first;
    for (std::size_t at = 0; at < bytes + kPage; at += kPage)
      static_cast<void>(first[std::min(at, bytes)]);
  }

  /// Adds answer buffers, and pre-faults their memory so that this does not happen while timing.
  void add_answers(const Spans& spans) {
    const std::size_t first = answers_.size();
    answers_.resize(spans.size());
    for (std::size_t k = first; k < spans.size(); ++k) {
      answers_[k].reset(spans[k].size());
      if (!dataset_.puzzle->syntax.has_path) continue;
      std::size_t labels = 0;
      for (const core::Grid& grid : spans[k]) labels += workload_.expected[index_of(grid)].value;
      std::fill_n(answers_[k].reserve_path(labels + spans[k].back().values.size() / 2), labels, 0);
    }
  }

  void check_answers(std::span<const core::Grid> span, const core::Answers& answers) {
    for (std::size_t k = 0; k < span.size() && !has_error(); ++k) {
      const Workload::Answer& expected = workload_.expected[index_of(span[k])];
      if (Workload::Answer(answers[k]) == expected) continue;
      try {
        record_error(span[k], error_of(span[k], answers[k], expected));
      } catch (const core::KernelError& error) {
        record_error(span[k], error.what());
        reply_.is_error_of_auto = true;
      }
    }
  }

  /// Describes an answer that differs from the expected one. A built-in kernel must give the
  /// canonical path. A plugin may give any shortest path, and then the result is empty.
  [[nodiscard]] std::string error_of(core::Grid grid, core::AnswerView answer,
                                     const Workload::Answer& expected) const {
    const core::Puzzle& puzzle = *dataset_.puzzle;
    if (!candidate_.is_plugin())
      return fmt::format("the kernels disagree: auto gives {}, {} gives {}{}", expected.value,
                         candidate_.name, answer.value,
                         answer.value == expected.value ? " by another path" : "");
    if (puzzle.syntax.has_path && answer.path.empty())
      return fmt::format("wrong answer: no path here has {} tiles", answer.value);
    const Verdict verdict = text::judge_one(
        puzzle, grid, {expected.value, {}, expected.goal, "auto"}, text::format_answer(answer));
    return verdict.accepted() ? "" : "wrong answer: " + verdict.reason;
  }

  void record_error(const core::Grid& grid, std::string_view error) {
    if (has_error()) return;
    reply_.index = index_of(grid);
    reply_.error.assign(error);
  }

  [[nodiscard]] bool has_error() const { return !reply_.error.view().empty(); }
  [[nodiscard]] std::size_t index_of(const core::Grid& grid) const {
    return &grid - dataset_.grids.grids().data();
  }

  const Candidate& candidate_;
  const Workload& workload_;
  const Dataset& dataset_;
  core::Kernel kernel_;
  core::Solver solver_;
  std::vector<core::Answers> answers_{1};
  Reply reply_;
};

}  // namespace

Workload::Answer::Answer(core::AnswerView answer) : value(answer.value), goal(answer.goal) {
  for (const std::uint32_t label : answer.path) path_hash = (path_hash ^ label) * 0x100000001B3 + 1;
}

Workload::Workload(const Dataset& source) : dataset(source) {
  core::Solver solver(dataset.puzzle->automatic(), core::choose_isa());
  core::Answers answers;
  expected.reserve(dataset.grids.size());
  for (const auto span : dataset.spans()) {
    solver.solve(span, answers);
    for (std::size_t k = 0; k < span.size(); ++k) expected.emplace_back(answers[k]);
  }
  const std::span<const core::Grid> grids = dataset.grids.grids();
  first_of_warm_up = std::ranges::max_element(grids, {}, &core::Grid::n) - grids.begin();
  const Spans spans = dataset.spans({first_of_warm_up, kSpan.cases});
  for (const core::Grid grid : spans.front())
    warm_up.add(with_one_value_changed(dataset.puzzle->syntax, grid).view());
}

void run_worker(const Candidate& candidate, const Workload& workload, CallRecord& record,
                const Channel& channel) {
  KernelWorker worker(candidate, workload, record);
  while (const std::optional<Request> request = channel.receive<Request>())
    channel.send(worker.serve(*request));
}

}  // namespace gridbfs::batch::compare
