#!/usr/bin/env bash
# Usage: count.sh GRIDBFS. Prints the callgrind counts per case (`compare --counters`) of each
# kernel on a few families: PUZZLE FAMILY KERNEL INSTRUCTIONS MISPREDICTIONS.
set -euo pipefail
gridbfs=$1

count() { # FAMILIES CASES
  "$gridbfs" compare --family "$1" --count "$2" --counters --repetitions 1 --budget 100 --format csv |
    awk -F , '
      NR == 1 { for (k = 1; k <= NF; ++k) at[$k] = k }
      NR > 1 && $at["left_out"] == "" && $at["instructions"] != "" {
        printf "%s %s %s %.0f %s\n", $1, $at["family"], $2, $at["instructions"], $at["mispredictions"]
      }'
}

count feast,sparse 256
count open,columns,labyrinth 8
