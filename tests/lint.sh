#!/usr/bin/env bash
# Usage: lint.sh CLANG_TIDY BUILD_DIR SOURCE... Runs clang-tidy on each translation unit of a
# configured build, and fails if one of the sources is in none.
#
# A unity source only includes its files, and some checks look at nothing but the main file. So its
# files are joined into one, and the locations in the diagnostics are mapped back.
set -euo pipefail
export tidy=$1 build=$2
shift 2

files_of() { # UNIT
  if [[ $1 == */Unity/* ]]; then sed -n 's/^#include "\(.*\)"$/\1/p' "$1"; else echo "$1"; fi
}

lint() { # UNIT
  set -o pipefail
  local files config=.clang-tidy main=$1
  mapfile -t files < <(files_of "$1")
  [[ ${files[0]} == "$PWD"/tests/* ]] && config=tests/.clang-tidy
  if [[ $1 == */Unity/* ]]; then
    main=${1%.cxx}.joined.cxx # clang-tidy takes the flags of the unit beside it
    cat "${files[@]}" >"$main"
  fi
  # Ignore GCC-only warning flags, and omit clang's count of suppressed warnings.
  "$tidy" -p "$build" --config-file="$config" --quiet "$main" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-fno-caret-diagnostics |
    awk -F : -v OFS=: -v main="$main" '
      FILENAME != "-" { location[NR] = FILENAME ":" FNR; next }
      $1 == main { $1 = location[$2]; $2 = ""; sub(/::/, ":") }
      { print }' "${files[@]}" -
}
export -f files_of lint

mapfile -t units < <(sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$build/compile_commands.json" | sort -u)
unseen=$(comm -23 <(realpath "$@" | sort) <(for unit in "${units[@]}"; do files_of "$unit"; done | xargs realpath | sort -u))
[[ -z $unseen ]] || { printf 'no target compiles these:\n%s\n' "$unseen" >&2; exit 1; }
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "${units[@]}" | xargs -0 -P "$(nproc)" -n 1 bash -c 'lint "$0"'
