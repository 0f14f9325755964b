// The commands for people who make test sets or grade solutions. Each prints its result, and says
// what is wrong with a bad input.
#pragma once

#include "batch/grading/grader.hpp"
#include "batch/report/rows.hpp"

namespace gridbfs::batch::grading {

struct GenOptions {
  bool operator==(const GenOptions&) const = default;

  std::string family;
  int size = 0;
  int count = 1;
  bool suite = false;
  bool unique = false;
};

void generate(const core::Puzzle& puzzle, const GenOptions& wanted, std::uint64_t seed,
              const BatchOptions& options);

/// Returns true if every file is valid, and every known mistake is exposed. With `only_duplicates`
/// it lists all of those, and tries no mistake.
bool audit(const BatchOptions& options, bool only_duplicates);

/// Returns true if every file is in the contest form.
bool validate(const BatchOptions& options);

/// Returns true if every file is valid, and every program passes every case.
bool judge(const Programs& programs, bool fail_fast, report::Format format,
           const BatchOptions& options);

/// Returns true if it finds no input on which the program fails. With 0 `cases` it goes by the
/// clock.
bool stress(const core::Puzzle& puzzle, const Programs& programs, int cases, std::uint64_t seed,
            const BatchOptions& options);

/// Judges an output in the way of a contest system, and gives the message where that expects it.
/// Returns the verdict, or nothing if the fault is the judge's.
std::optional<Verdict> check(const std::string& protocol, const BatchOptions& options);
bool is_appes(const std::string& argument);

}  // namespace gridbfs::batch::grading
