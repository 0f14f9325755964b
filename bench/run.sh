#!/usr/bin/env bash
# Usage: run.sh BIN_DIR [OPTIONS]. ./dev bench calls it, and ./dev help lists the options.
set -euo pipefail
bin=$1 mode=${2:-}

usage='[--quick | --only FILTER | --counts [--record] | --against REV [FILTER] | --check [FILTER]]'
case $mode:$# in
  :1 | --only:3) ;;
  --quick:2)
    # The vector kernels run on the widest instruction set only.
    isa=$("$bin/gridbfs" kernels | awk '$2 == "auto" { sub(/.*,/, "", $4); print $4; exit }')
    exec "$bin/gridbfs-bench" --benchmark_min_time=0.05 --benchmark_counters_tabular \
      --benchmark_filter="^kernel/(shark/feast/20|tiles/open/500)/[^/]+/(scalar|$isa)|^steps/(shark|tiles-search)/" ;;
  --counts:[23]) exec bench/check_counts.sh "$bin" "${@:3}" ;;
  --against:[34]) exec bench/against.sh "$bin" "${@:3}" ;;
  --check:[23]) exec bench/against.sh "$bin" "$(git log -1 --format=%H -- bench/result.json)" "${@:3}" ;;
  *) echo "usage: ./dev bench $usage" >&2; exit 2 ;;
esac

kernels='kernel/shark/[a-z]+/20/|kernel/tiles/(random|critical|open|flat|snake|columns|labyrinth|thicket)/500/'
shapes='kernel/tiles/[^/]+/500/(cell-grid|spent-links|thin-front|branchless|blocks|bitboard|auto)/(scalar|avx|neon)'
sweep='kernel/shark/feast/(32|64|128|256)/(copy-flat|reset-buffer|undo|epoch|bitset|multi-)'
sizes='kernel/tiles/open/(4|16|64)/|kernel/tiles/open/5000/(blocks|auto)'
tiny='kernel/tiles/[a-z]+/((4|8)/(thin-front|one-word)|(16|32)/(bitboard|row-lanes))/(avx|neon)'
wide='kernel/shark/(uniform|feast|sparse|maze)/(64|200)/(epoch|open-water)'
filter="$kernels|$shapes|$sweep|$sizes|$tiny|$wide|parse/|batch/|packed/|steps/(shark|tiles-search)/"
verb=record
[[ $mode == --only ]] && filter=$3 verb=update

# Interleaving spreads a change in the machine's speed over all the benchmarks.
"$bin/gridbfs-bench" --benchmark_filter="^($filter)" --benchmark_repetitions="${GRIDBFS_BENCH_REPETITIONS:-15}" \
  --benchmark_enable_random_interleaving --benchmark_min_time=0.02 \
  --benchmark_display_aggregates_only --benchmark_out="$bin/../bench.json" | grep _median
if [[ $filter == *kernel/* ]]; then bench/count.sh "$bin/gridbfs"; fi >"$bin/../counts.txt"
"$bin/bench-report" "$verb" "$bin/../bench.json" "$bin/../counts.txt"
