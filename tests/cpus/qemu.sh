#!/usr/bin/env bash
# Usage: qemu.sh BUILD_DIR. Tests the x86-64 binaries on two emulated older CPUs, and the Arm build.
set -euo pipefail
build=$1
reference=$("$build/release/bin/gridbfs" gen tiles --family critical --size 40 --count 3 --seed 9)

try() { # ISA BIN_DIR EMULATOR...
  local isa=$1 bin=$2
  shift 2
  echo "== $* ($isa)"
  GRIDBFS_EXPECT_ISA=$isa "$@" "$bin/conformance-test" --gtest_brief=1
  "$@" "$bin/gridbfs" batch datasets/samples --check --threads 2 >/dev/null
  # A deflate block of this file ends where ISA-L's AArch64 assembly can mistake it for the last.
  [[ $("$@" "$bin/gridbfs" solve tests/fixtures/archives/block-end-aarch64.in.gz | wc -l) == 1000 ]]
  [[ $("$@" "$bin/gridbfs" gen tiles --family critical --size 40 --count 3 --seed 9) == "$reference" ]]
  local status=0
  "$@" "$bin/gridbfs" solve --isa avx512 datasets/samples/shark/alone.in 2>/dev/null || status=$?
  ((status == 2))
}

# The slow SpanProperty tests already run natively on these two instruction sets.
GTEST_FILTER='-*SpanProperty*' try sse2 "$build/release/bin" qemu-x86_64 -cpu Nehalem
GTEST_FILTER='-*SpanProperty*' try avx2 "$build/release/bin" qemu-x86_64 -cpu Haswell,check=off
try neon "$build/arm64/bin" qemu-aarch64 -L /usr/aarch64-linux-gnu
