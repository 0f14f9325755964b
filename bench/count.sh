#!/usr/bin/env bash
# Usage: count.sh GRIDBFS. Prints, for each rung on a few families, what callgrind counts for a case:
# PUZZLE FAMILY KERNEL INSTRUCTIONS MISPREDICTIONS.
set -euo pipefail
gridbfs=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

count() { # PUZZLE SIZE CASES FAMILY...
  local family kernel
  for family in "${@:4}"; do
    "$gridbfs" gen "$1" --family "$family" --size "$2" --count "$3" --seed 1 >"$work/cases.in"
    for kernel in $("$gridbfs" kernels --puzzle "$1" | awk -v n="$2" 'NR > 1 && $3 >= n { print $2 }'); do
      valgrind --quiet --tool=callgrind --branch-sim=yes --callgrind-out-file="$work/counts" \
        --toggle-collect='gridbfs::core::Solver::solve*' \
        "$gridbfs" profile "$work/cases.in" --kernel "$kernel" --passes 1 >/dev/null
      # The events are Ir Bc Bcm Bi Bim.
      awk -v name="$1 $family $kernel" -v cases="$3" \
        '/^summary:/ { printf "%s %.0f %.1f\n", name, $2 / cases, ($4 + $6) / cases }' "$work/counts"
    done
  done
}

count shark 20 256 feast sparse
count tiles 500 8 open columns labyrinth
