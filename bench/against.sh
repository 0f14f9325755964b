#!/usr/bin/env bash
# Usage: against.sh BIN_DIR REV [FILTER]. Builds the commit REV, and benchmarks it alternately with
# the build in BIN_DIR, so that both see the same machine load. Called by ./dev bench.
set -euo pipefail
new=$1
commit=$(git rev-parse --verify --quiet "$2^{commit}") || { echo "there is no commit $2" >&2; exit 2; }
filter=${3:-'kernel/shark/[a-z]+/20/|kernel/tiles/[a-z]+/500/|parse/|batch/(shark|tiles).*/gridbfs'}
rounds=5

tree=build/against/$commit
if [[ ! -d $tree ]]; then
  mkdir -p "$tree.part"
  git archive "$commit" | tar -x -C "$tree.part"
  mv "$tree.part" "$tree"
fi
(cd "$tree" && cmake --preset release -DGRIDBFS_WERROR=OFF --log-level=WARNING >/dev/null &&
  cmake --build --preset release --target gridbfs-bench) >&2
old=$tree/build/release/bin

# End-to-end benchmarks always use this build's harness, so the other commit need not have them.
end_to_end='^(batch|packed)/'
names() { "$1/gridbfs-bench" --benchmark_list_tests --benchmark_filter="^($filter)" 2>/dev/null | sort; }
shared=$({ comm -12 <(names "$old") <(names "$new"); names "$new" | grep -E "$end_to_end" || true; } | sort -u)
[[ $shared ]] || { echo "the two builds have no such benchmark in common" >&2; exit 2; }

runs=$(mktemp -d)
trap 'rm -r "$runs"' EXIT
time_build() { # BIN_DIR NAMES FILE
  local bench=$1
  [[ $2 =~ $end_to_end ]] && bench=$new
  GRIDBFS_BENCH_PROGRAM=$1/gridbfs "$bench/gridbfs-bench" --benchmark_filter="^($2)\$" --benchmark_repetitions=3 \
    --benchmark_min_time=0.02 --benchmark_out="$3" >/dev/null 2>"$runs/log" ||
    { cat "$runs/log" >&2; exit 2; }
}

# A group is the benchmarks that share their inputs. Timing one group at a time keeps the two runs
# of a pair seconds apart, not minutes.
pairs=()
while read -r group; do
  echo "timing $group" >&2
  members=$(grep "^$group" <<<"$shared" | paste -sd '|')
  for ((round = 0; round < rounds; ++round)); do
    pair=$runs/${#pairs[@]}
    ((round % 2)) || time_build "$old" "$members" "$pair-old.json"
    time_build "$new" "$members" "$pair-new.json"
    ((round % 2 == 0)) || time_build "$old" "$members" "$pair-old.json"
    pairs+=("$pair-old.json" "$pair-new.json")
  done
done < <(grep -oE '^(kernel/[^/]+/[^/]+|[^/]+)/[^/]+/' <<<"$shared" | sort -u)

echo "This build against ${commit:0:7}:"
"$new/bench-report" against "${pairs[@]}"
