#include "batch/run/selected_files.hpp"

#include <filesystem>
#include <stdexcept>

namespace gridbfs::batch {
namespace {

namespace fs = std::filesystem;

BatchOptions tidied(BatchOptions options) {
  if (options.shard_index < 0 || options.shard_index >= options.shard_count) {
    throw std::invalid_argument("a shard is I/K with I from 0 to K-1, such as 0/4");
  }
  if (options.ext.starts_with('.')) options.ext.erase(0, 1);
  return options;
}

Walker walk(const BatchOptions& options) {
  return {options.paths, {.globs = options.globs, .ext = options.ext, .exclude = options.exclude}};
}

}  // namespace

SelectedFiles::SelectedFiles(const BatchOptions& options)
    : options_(tidied(options)), walker_(walk(options_)), ahead_(walker_.next()) {
  if (!ahead_) throw no_input_error(walker_);
  if (options_.check || !options_.out.empty()) planner_.emplace(options_);
  if (options_.shard_count == 1) return;

  all_shards_ = walk(options_).count();
  const auto boundary = [&](std::size_t index) {
    return all_shards_ * index / options_.shard_count;
  };
  // The files before the slice are planned too: they may own an answer's name.
  limit_ = boundary(options_.shard_index);
  for (Task passed; has_more();) take(passed);
  limit_ = boundary(options_.shard_index + 1) - limit_;
  taken_ = 0;
}

void SelectedFiles::take(Task& task) {
  if (!ahead_) return;
  task.input = std::move(*ahead_);
  if (planner_) task.plan = planner_->plan(task.input);
  task.result.reset();
  ahead_ = walker_.next();
  ++taken_;
}

Amount measure_inputs(BatchOptions options, const std::atomic<bool>& unwanted) {
  options.check = false;
  options.out.clear();
  SelectedFiles files(options);
  Amount amount;
  for (Task task; files.has_more() && !unwanted; ++amount.files) {
    files.take(task);
    std::error_code no_size;
    const std::uintmax_t bytes = fs::file_size(task.input.path(), no_size);
    if (!no_size) amount.bytes += bytes;
  }
  return amount;
}

bool is_answer_of_batch(BatchOptions options, const std::string& path) {
  if (!options.check && options.out.empty()) return false;
  options.shard_index = 0;
  options.shard_count = 1;
  const auto resolved = [](const std::string& any) {
    std::error_code unknown;
    return fs::weakly_canonical(fs::absolute(any), unknown);
  };
  const fs::path target = resolved(path);
  const std::string ext = tidied(options).ext;
  const auto may_be_answer = [&](const fs::path& any) {
    return is_answer_name(any.filename().native(), ext) || has_word(any.native(), Role::answer);
  };
  if (!may_be_answer(target) && !may_be_answer(path)) return false;
  SelectedFiles files(options);
  for (Task task; files.has_more();) {
    files.take(task);
    for (const auto& place : {task.plan.check, task.plan.out}) {
      if (place && resolved(place->path) == target) return true;
    }
  }
  return false;
}

}  // namespace gridbfs::batch
