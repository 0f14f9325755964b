#!/usr/bin/env bash
# Usage: run.sh BUILD_DIR SECONDS. Fuzzes both readers at once, from the project's own files.
set -euo pipefail
build=$1 seconds=$2

fuzz() { # READER SEED_PATTERN
  mkdir -p "$build/$1-corpus"
  find datasets \( -name "$2" -o -name '*.txt' \) -exec cp -t "$build/$1-corpus" {} \;
  local status=0
  "$build/bin/$1-fuzzer" -max_total_time="$seconds" -max_len=2048 -artifact_prefix="$build/" \
    "$build/$1-corpus" >"$build/$1.log" 2>&1 || status=$?
  tail -n $((status == 0 ? 2 : 60)) "$build/$1.log"
  return $status
}

fuzz input '*.in' &
status=0
fuzz output '*.out' || status=$?
wait $! && exit $status
