#!/usr/bin/env bash
# Usage: fetch_arm64.sh DIR. Extracts Debian's arm64 builds of the libraries into DIR, with package
# lists of its own, so that the system's are left as they are.
set -euo pipefail
cmp -s "$0" "$1/complete" && exit 0
script=$(realpath "$0")
mkdir -p "$1/apt/lists/partial"
cd "$1/apt"
apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
  -o Dir::State::Lists="$PWD/lists" -o Dir::State::status=/dev/null -o Dir::Cache="$PWD")
"${apt[@]}" update
"${apt[@]}" download libtbb-dev libtbb12 libtbbmalloc2 libtbbbind-2-5 libfmt-dev '?name(^libfmt[0-9]+$)' \
  libisal-dev libisal2 libarchive-dev libarchive13 zlib1g-dev libzstd-dev libzstd1 liblzma-dev libbz2-dev \
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev '?name(^libbenchmark[0-9])'
for package in *.deb; do dpkg-deb --extract "$package" ..; done
cp "$script" ../complete
