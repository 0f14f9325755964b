// batch/commands does the work of the commands, each in the file of its name. This header declares
// those that make test sets (`gen`, `audit`, `validate`) and grade solutions (`judge`, `stress`,
// `check`). Each prints its result, and an error for each bad input.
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
/// it lists every duplicate case, and tries no mistake.
bool audit(const BatchOptions& options, bool only_duplicates);

/// Returns true if every file is in the strict contest format.
bool validate(const BatchOptions& options);

/// Returns true if every file is valid, and every program passes every case.
bool judge(const Programs& programs, bool fail_fast, report::Format format,
           const BatchOptions& options);

/// Returns true if it finds no input on which the program fails. If `cases` is 0, a time
/// limit also bounds the search.
bool stress(const core::Puzzle& puzzle, const Programs& programs, int cases, std::uint64_t seed,
            const BatchOptions& options);

/// Judges an output as a contest system's checker, and writes the message where the protocol
/// expects it. Returns the verdict, or nothing on a judge failure, such as a bad input or answer
/// file.
std::optional<Verdict> check(const std::string& protocol, const BatchOptions& options);
/// Returns true for testlib's -appes flag, which asks for the report in XML.
bool is_appes(const std::string& argument);

}  // namespace gridbfs::batch::grading
