#!/usr/bin/env bash
# Usage: check_layout.sh ROOT. Enforces the layering of docs/architecture.md: a directory may
# include only its own headers and those of earlier lines below, not of others on the same line.
set -euo pipefail
cd "$1"
layers=(
  kernels/include
  kernels/core
  kernels/text
  kernels/picture
  'kernels/shark kernels/tiles kernels/examples'
  kernels/catalog
  batch/include
  batch/system
  batch/parallel
  batch/archive
  batch/reading
  batch/discovery
  batch/engine
  batch/report
  batch/sandbox
  batch/grading
  batch/timing
  batch/timing_report
  batch/commands
  batch/cli
)
declare -A rank
for index in "${!layers[@]}"; do
  for directory in ${layers[index]}; do rank[$directory]=$index; done
done

status=0 includes=0
while IFS=: read -r file line; do
  header=${line#*[\"<]}
  header=${header%[\">]*}
  [[ $header == gridbfs/* ]] && header=$(echo */include/"$header")
  [[ $header =~ ^(kernels|batch|bench|tests|\.\.)/ || $line == *\"* ]] || continue
  own=${file%"/${file#*/*/}"} other=${header%"/${header#*/*/}"}
  includes=$((includes + 1))
  [[ -v rank[$own] && -v rank[$other] ]] && [[ $own == "$other" || ${rank[$other]} -lt ${rank[$own]} ]] && continue
  echo "$file may not include $header" >&2
  status=1
done < <(grep -rE '^ *# *include' kernels batch)
((includes > 0)) || { echo "no include was found" >&2; exit 1; }
exit $status
