#!/usr/bin/env bash
# Usage: check_counts.sh BIN_DIR [--record]. Counts the instructions of the kernel `auto` under
# callgrind, on fixed cases of each family, and fails if a count is over 5% above the recorded one.
# Unlike times, the counts are the same on every run. ./dev bench --counts calls it.
set -euo pipefail
bin=$1 recorded=bench/instruction_counts.tsv

compiler=$(sed -n 's/^set(CMAKE_CXX_COMPILER_\(ID\|VERSION\) "\(.*\)")$/\2/p' \
  "$bin"/../CMakeFiles/*/CMakeCXXCompiler.cmake | xargs)
isa=$("$bin/gridbfs" kernels | awk '$2 == "auto" { sub(/,avx512/, "", $4); sub(/.*,/, "", $4); print $4; exit }')
toolchain="# $compiler, $isa"

count() { # PUZZLE SIZE CASES. It prints "PUZZLE/FAMILY/SIZE/CASES INSTRUCTIONS" for each family.
  "$bin/gridbfs" compare --puzzle "$1" --size "$2" --count "$3" --kernels auto --isa "$isa" \
    --counters --repetitions 1 --budget 100 --format csv 2>/dev/null |
    awk -F , -v shape="$2/$3" '
      NR == 1 { for (k = 1; k <= NF; ++k) at[$k] = k }
      NR > 1 { printf "%s/%s/%s\t%.0f\n", $1, $at["family"], shape, $at["instructions"] }'
}

# Between them, these sizes reach every kernel that `auto` can choose.
count_all() {
  count shark 20 256
  count shark 64 2
  count tiles 8 256
  count tiles 24 64
  count tiles 64 8
  count tiles 500 1
}

if [[ ${2:-} == --record ]]; then
  counts=$(count_all)
  printf '%s\n%s\n' "$toolchain" "$counts" >"$recorded"
  echo "recorded in $recorded"
elif [[ $(head -n 1 "$recorded") != "$toolchain" ]]; then
  echo "instruction counts: skipped, as they were recorded with $(sed -n '1s/^# //p' "$recorded"), not ${toolchain#\# }"
else
  count_all | awk '
    NR == FNR { if (FNR > 1) { before[$1] = $2; ++expected }; next }
    $2 > 0 && $2 <= 1.05 * before[$1] { ++passed; next }
    { printf "%s: %d instructions per case, and %d are recorded\n", $1, $2, before[$1]; ++failed }
    END {
      if (passed + failed < expected) failed = expected - passed
      if (failed) print "If that is intended, record the new counts: ./dev bench --counts --record"
      printf "counts: %d passed, %d failed\n", passed, failed
      exit failed > 0
    }' "$recorded" -
fi
