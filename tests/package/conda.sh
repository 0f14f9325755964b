#!/usr/bin/env bash
# Usage: conda.sh DIR. Builds and tests with environment.yml, which also tries the current releases
# of the compiler and of every library.
set -euo pipefail
home=$(realpath -m "$1")
[[ -d $home/env ]] || micromamba create -qy -p "$home/env" -f environment.yml
inside() { micromamba run -p "$home/env" "$@"; }
inside cmake -S . -B "$home/build" -G Ninja
inside cmake --build "$home/build"
inside ctest --test-dir "$home/build" --output-on-failure -j "$(nproc)"
