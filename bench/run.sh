#!/usr/bin/env bash
# Usage: run.sh BIN_DIR [--check]. The default selection of the suites; ./dev bench calls it.
set -euo pipefail
bin=$1 mode=${2:-}
ladders='kernel/shark/[a-z]+/20/|kernel/tiles/[a-z]+/500/'
sweep='kernel/shark/feast/(4|8|16|32|64|128|256)/(copy-map|copy-flat|reset-buffer|epoch|bitset)/'
sizes='kernel/shark/feast/200/auto|kernel/tiles/open/(4|16|64)/|kernel/tiles/open/5000/auto'

case $mode in
  '') verb=record filter="$ladders|$sweep|$sizes|anatomy/|parse/|batch/(shark|tiles)" ;;
  --check) verb=check filter=$ladders ;;
  *) echo "usage: ./dev bench [--check]" >&2; exit 2 ;;
esac

# Interleaving spreads a change in the machine's speed over all the benchmarks.
"$bin/gridbfs-bench" --benchmark_filter="^($filter)" --benchmark_repetitions=7 \
  --benchmark_enable_random_interleaving --benchmark_min_time=0.05 \
  --benchmark_display_aggregates_only --benchmark_out="$bin/../bench.json" | grep _median
"$bin/bench-report" "$verb" "$bin/../bench.json"
