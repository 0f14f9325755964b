#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR SECONDS [TARGET...]. Runs the fuzzers in parallel. The input and output
# fuzzers take their seed corpus from the samples and the fixtures.
set -euo pipefail
build=$(realpath "$1") seconds=$2
shift 2
(($#)) || set -- input output span engine

fuzz() { # TARGET
  local corpus=$build/$1-corpus options=(-max_len=2048) status=0
  mkdir -p "$corpus"
  case $1 in
    input) find datasets/{samples,suite} tests/fixtures -size -64k \( -name '*.in' -o -name '*.txt' \) -exec cp -t "$corpus" {} \; ;;
    output) find datasets/{samples,suite} tests/fixtures -size -64k \( -name '*.out' -o -name '*.txt' \) -exec cp -t "$corpus" {} \; ;;
    span)
      options=(-max_len=38 -entropic_scale_per_exec_time=1) # 38 bytes are six groups of cases.
      for seed in {1..32}; do head -c 38 /dev/urandom >"$corpus/random-$seed"; done ;;
    engine)
      options=(-max_len=512 -len_control=0)
      for seed in {1..32}; do head -c $((16 * seed)) /dev/urandom >"$corpus/random-$seed"; done ;;
  esac
  "$build/bin/$1-fuzzer" -max_total_time="$seconds" "${options[@]}" -artifact_prefix="$build/" \
    "$corpus" >"$build/$1.log" 2>&1 || status=$?
  tail -n $((status == 0 ? 2 : 60)) "$build/$1.log"
  return $status
}

jobs=()
for target; do
  fuzz "$target" &
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=$?; done
exit $status
