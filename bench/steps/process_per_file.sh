#!/usr/bin/env bash
# Step 1: a process for each file, as a shell loop over a contest solution starts them.
# Usage: process_per_file.sh SERIAL_LOOP DIRECTORY
set -euo pipefail
find "$2" -name '*.in' -print0 | xargs -0 -n 1 "$1"
