#include "batch/timing/kernel_worker.hpp"

#include <ranges>

#include "batch/timing/memory_layout.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch::compare {
namespace {

class Player {
 public:
  Player(const Candidate& candidate, const Workload& workload, CallRecord& record)
      : candidate_(candidate),
        workload_(workload),
        dataset_(workload.dataset),
        kernel_(candidate.is_plugin() ? load_kernel(*candidate.plugin, *dataset_.puzzle, record)
                                      : *candidate.rung),
        solver_(kernel_, candidate.isa) {
    const auto* const rung_code = reinterpret_cast<const void*>(kernel_.builds.front());
    copy_code_pages(candidate.is_plugin() ? code_of_plugin() : rung_code);
  }

  Reply answer(const Order& order) {
    reply_ = {};
    if (order.task == Task::warm_up) {
      warm_up(order.cases.count);
    } else if (order.task == Task::helpers) {
      reply_.sample.seconds = seconds_of_helpers();
    } else if (order.task == Task::count) {
      count(dataset_.spans(order.cases));
    } else if (order.task == Task::turn) {
      take_turn(dataset_.spans(order.cases), order.seconds);
    } else {
      const Spans spans = dataset_.spans(order.cases);
      check(order.task == Task::check ? spans : one_by_one(spans), order.seconds);
    }
    return reply_;
  }

 private:
  static Spans one_by_one(const Spans& spans) {
    Spans singles;
    for (const core::Grid& grid : spans | std::views::join) singles.emplace_back(&grid, 1);
    return singles;
  }

  void warm_up(std::size_t count) {
    const std::span<const core::Grid> grids = workload_.warm_up.grids();
    solver_.solve(grids.first(std::min(count, grids.size())), answers_.front());
  }

  void count(const Spans& spans) {
    constexpr std::uint64_t kMostOfScratch = 64;
    const auto pass = [&] {
      reply_.work = {};
      for (const auto span : spans) {
        solver_.solve(span, answers_.front(), &reply_.work);
        judge(span, answers_.front());
      }
    };
    pass();
    // A few allocations may have been the scratch memory's, which is warm now.
    if (reply_.work.allocations > 0 && reply_.work.allocations < kMostOfScratch) pass();
  }

  void check(const Spans& spans, double most_seconds) {
    const double helpers_before = seconds_of_helpers();
    core::GridList originals;
    for (const auto span : spans) {
      originals.truncate(0);
      for (const core::Grid grid : span) originals.add(grid);
      const WorkClock clock;
      solver_.solve(span, answers_.front());
      reply_.sample += clock.sample(span.size());
      for (std::size_t k = 0; k < span.size(); ++k) {
        if (span[k].bytes() != originals.grids()[k].bytes()) blame(span[k], "it changes its input");
      }
      judge(span, answers_.front());
      if (has_fault() || reply_.sample.seconds > most_seconds) break;
    }
    reply_.sample.seconds += seconds_of_helpers() - helpers_before;
  }

  /// Nothing but the kernel runs between the two readings of the clock. So each span has answers of
  /// its own, which are judged afterwards.
  void take_turn(const Spans& spans, double least_seconds) {
    if (answers_.size() < spans.size()) add_answers(spans);
    touch_pages(spans);
    const std::size_t cases = spans.back().data() + spans.back().size() - spans.front().data();
    for (std::size_t passes = 1; reply_.sample.cases == 0 || reply_.sample.seconds < least_seconds;
         passes *= 2) {
      const WorkClock clock;
      for (std::size_t pass = 0; pass < passes; ++pass) {
        for (std::size_t k = 0; k < spans.size(); ++k) solver_.solve(spans[k], answers_[k]);
      }
      reply_.sample = clock.sample(passes * cases);
    }
    for (std::size_t k = 0; k < spans.size(); ++k) judge(spans[k], answers_[k]);
  }

  /// A forked process pays for its first use of each page, in a virtual machine as much as for
  /// searching the page.
  static void touch_pages(const Spans& spans) {
    constexpr std::size_t kPage = 4096;
    const volatile std::uint8_t* const first = spans.front().front().values.data();
    const std::size_t bytes = &spans.back().back().values.back() - first;
    for (std::size_t at = 0; at < bytes + kPage; at += kPage)
      static_cast<void>(first[std::min(at, bytes)]);
  }

  /// Their memory is touched now, and not while the clock runs.
  void add_answers(const Spans& spans) {
    const std::size_t first = answers_.size();
    answers_.resize(spans.size());
    for (std::size_t k = first; k < spans.size(); ++k) {
      answers_[k].reset(spans[k].size());
      if (!dataset_.puzzle->syntax.has_path) continue;
      std::size_t labels = 0;
      for (const core::Grid& grid : spans[k]) labels += workload_.right[index_of(grid)].value;
      std::fill_n(answers_[k].path_room(labels + spans[k].back().values.size() / 2), labels, 0);
    }
  }

  void judge(std::span<const core::Grid> span, const core::Answers& answers) {
    for (std::size_t k = 0; k < span.size() && !has_fault(); ++k) {
      const Workload::Answer& right = workload_.right[index_of(span[k])];
      if (Workload::Answer(answers[k]) == right) continue;
      try {
        blame(span[k], fault_of(span[k], answers[k], right));
      } catch (const core::KernelFault& fault) {
        blame(span[k], fault.what());
        reply_.is_kernel_fault = true;
      }
    }
  }

  /// A rung must give the canonical path. For a plugin any shortest one will do, and then this
  /// returns nothing.
  [[nodiscard]] std::string fault_of(core::Grid grid, core::AnswerView answer,
                                     const Workload::Answer& right) const {
    const core::Puzzle& puzzle = *dataset_.puzzle;
    if (!candidate_.is_plugin())
      return fmt::format("the kernels disagree: auto gives {}, {} gives {}{}", right.value,
                         candidate_.name, answer.value,
                         answer.value == right.value ? " by another path" : "");
    if (puzzle.syntax.has_path && answer.path.empty())
      return fmt::format("wrong answer: no path here has {} tiles", answer.value);
    const Verdict verdict = text::judge_one(puzzle, grid, {right.value, {}, right.goal, "auto"},
                                            text::format_answer(answer));
    return verdict.accepted() ? "" : "wrong answer: " + verdict.reason;
  }

  void blame(const core::Grid& grid, std::string_view fault) {
    if (has_fault()) return;
    reply_.index = index_of(grid);
    reply_.fault.assign(fault);
  }

  [[nodiscard]] bool has_fault() const { return !reply_.fault.view().empty(); }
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

void play(const Candidate& candidate, const Workload& workload, CallRecord& record,
          const Channel& channel) {
  Player player(candidate, workload, record);
  while (const std::optional<Order> order = channel.receive<Order>())
    channel.send(player.answer(*order));
}

}  // namespace gridbfs::batch::compare
