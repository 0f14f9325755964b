#!/usr/bin/env bash
# Usage: check_symbols.sh NM ISA_INDEX ISA_NAME OBJECT...
#
# The linker keeps one copy of each inline function, from any object. So every function compiled
# for a wider instruction set must have that set in its symbol name, or an older CPU could end up
# running it. The objects must also have no static initializers, which run before CPU detection.
set -euo pipefail
nm=$1 index=$2 name=$3
shift 3

defined=$("$nm" --defined-only --demangle "$@")
own="\(gridbfs::core::Isa\)$index|::$name(bw|dq|cd|f)?\b"
functions=$(grep -E '^[0-9a-f]+ [TWi] ' <<<"$defined")
grep -qE "$own" <<<"$functions" || { echo "no $name function found" >&2; exit 1; }

# The compiler's own helper for noexcept only calls std::terminate.
if grep -vE "$own|__clang_call_terminate" <<<"$functions"; then
  echo "these could be linked from the $name build" >&2
  exit 1
fi
if grep -E '_GLOBAL__sub_I|static_initialization' <<<"$defined"; then
  echo "the $name build runs code at start-up" >&2
  exit 1
fi
