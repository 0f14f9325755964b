#!/usr/bin/env bash
# Usage: check_quotes.sh ROOT. Each C++ block of the course names a file in its first line, and each
# of its other lines must be a whole line of that file.
set -euo pipefail
cd "$1"
status=0 quotes=0 file=
while read -r line; do
  if [[ $line == '```cpp' ]]; then
    read -r _ file
  elif [[ $line == '```' ]]; then
    file=
  elif [[ -n $file ]]; then
    quotes=$((quotes + 1))
    grep -qxF -e "$line" <(sed 's/^ *//' "$file") && continue
    echo "$file does not have the line: $line" >&2
    status=1
  fi
done <docs/ladder.md
((quotes > 0)) || { echo "no quoted line was found" >&2; exit 1; }
exit $status
