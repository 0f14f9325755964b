#!/usr/bin/env bash
# Usage: run.sh BIN_DIR [--against REV [FILTER] | --check [FILTER]]. ./dev bench calls it.
set -euo pipefail
bin=$1 mode=${2:-}

case $mode:$# in
  :1) ;;
  --against:[34]) exec bench/against.sh "$bin" "${@:3}" ;;
  --check:[23]) exec bench/against.sh "$bin" "$(git log -1 --format=%H -- bench/result.json)" "${@:3}" ;;
  *) echo "usage: ./dev bench [--against REV [FILTER] | --check [FILTER]]" >&2; exit 2 ;;
esac

kernels='kernel/shark/[a-z]+/20/|kernel/tiles/(random|critical|open|flat|snake|columns|labyrinth|thicket)/500/'
shapes='kernel/tiles/[^/]+/500/(cell-grid|spent-links|thin-front|branchless|blocks|bitboard|auto)/(scalar|avx|neon)'
sweep='kernel/shark/feast/(32|64|128|256)/(reset-|epoch|bitset|multi-)'
sizes='kernel/tiles/open/(4|16|64)/|kernel/tiles/open/5000/(blocks|auto)'
tiny='kernel/tiles/[a-z]+/(4|8)/(thin-front|one-word)/(avx|neon)'
wide='kernel/shark/(uniform|feast|sparse|maze)/(64|200)/(epoch|open-water)'
filter="$kernels|$shapes|$sweep|$sizes|$tiny|$wide|parse/|batch/|packed/"

# Interleaving spreads a change in the machine's speed over all the benchmarks.
"$bin/gridbfs-bench" --benchmark_filter="^($filter)" --benchmark_repetitions="${GRIDBFS_BENCH_REPETITIONS:-15}" \
  --benchmark_enable_random_interleaving --benchmark_min_time=0.02 \
  --benchmark_display_aggregates_only --benchmark_out="$bin/../bench.json" | grep _median
bench/count.sh "$bin/gridbfs" >"$bin/../counts.txt"
"$bin/bench-report" record "$bin/../bench.json" "$bin/../counts.txt"
