#!/usr/bin/env bash
# Usage: check_quotes.sh ROOT. Checks the code excerpts of docs/ladder.md. The first line of each
# C++ block names a source file. The other lines must be whole, consecutive lines of that file,
# except where "// ..." marks a gap.
set -euo pipefail
cd "$1"
status=0 quotes=0 file='' quote=''

end_quote() {
  [[ -n $quote ]] || return 0
  quotes=$((quotes + 1))
  if [[ $'\n'$(sed 's/^ *//' "$file")$'\n' != *$'\n'"$quote"* ]]; then
    printf '%s does not have these lines:\n%s' "$file" "$quote" >&2
    status=1
  fi
  quote=''
}

while read -r line; do
  if [[ $line == '```cpp' ]]; then
    read -r _ file
  elif [[ $line == '```' ]]; then
    end_quote
    file=''
  elif [[ $line == '// ...' ]]; then
    end_quote
  elif [[ -n $file ]]; then
    quote+=$line$'\n'
  fi
done < <(cat docs/ladder.md docs/batch-steps.md)
((quotes > 0)) || { echo "no quoted line was found" >&2; exit 1; }
exit $status
