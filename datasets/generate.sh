#!/usr/bin/env bash
# Usage: generate.sh GRIDBFS [NAME...]. Writes the datasets of manifest.tsv, with their answers, into
# generated/ beside this script, and verifies their checksums. ./dev datasets calls it.
set -euo pipefail
gridbfs=$1 here=$(dirname "$0")
shift
mapfile -t known < <(grep -v '^#' "$here/manifest.tsv" | cut -f 1)
(($#)) || set -- "${known[@]}"

inputs_of() { find "$1" -name '*.in' -print0 | LC_ALL=C sort -z | xargs -0 cat; }

for wanted; do
  entry=$(awk -v name="$wanted" '$1 == name' "$here/manifest.tsv")
  [[ $entry ]] || { echo "there is no dataset '$wanted'; choose from ${known[*]}" >&2; exit 2; }
  read -r name puzzle families size count seed bytes sha256 <<<"$entry"
  out=$here/generated/$name
  for family in ${families//,/ }; do
    "$gridbfs" gen "$puzzle" --family "$family" --size "$size" --count "$count" --seed "$seed" --out "$out"
  done
  found="$(inputs_of "$out" | wc -c) $(inputs_of "$out" | sha256sum | cut -d ' ' -f 1)"
  [[ $found == "$bytes $sha256" ]] ||
    { echo "$out differs from the manifest: expected $bytes $sha256, found $found" >&2; exit 1; }
  "$gridbfs" batch "$out" --out "$out" --only-failures
  echo "$out: $bytes bytes, and the checksum matches"
done
