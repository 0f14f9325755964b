#!/usr/bin/env bash
# Uses gridbfs as a new user would, outside the checkout: built from a git URL, from the .deb, from
# the tarball, and as a library by find_package and by FetchContent.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
cd "$home"
export CMAKE_GENERATOR=Ninja
steps=0
step() { echo "== $*"; steps=$((steps + 1)); }
quietly() { "$@" >log 2>&1 || { cat log; return 1; }; }

# A repository of the work tree as it stands, committed or not.
git init -q -b main origin
tar -C "$root" --exclude=./.git --exclude=./build -c . | tar -C origin -x
git -C origin add -A
git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm 'Snapshot the work tree'
cp -r origin/datasets/samples origin/tests/package/consumer .

step "a build of the git URL, with no test library in reach"
git clone -q "file://$home/origin" clone
quietly cmake -S clone -B build -DBUILD_TESTING=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_{GTest,rapidcheck,benchmark}=ON
quietly cmake --build build
quietly cmake --install build --prefix installed
quietly cpack --config build/CPackConfig.cmake -B packages
static=$(ninja -C build -t commands gridbfs | tail -n 1 | grep -oP '/usr/\S+/lib\K\w+(?=\.a)' | sort -u | xargs)

step "no tarball without libarchive"
quietly cmake -B build -S clone -DGRIDBFS_STATIC_ARCHIVE=OFF
if cpack --config build/CPackConfig.cmake -G TGZ -B unwanted >log 2>&1 || ! grep -q 'must carry libarchive' log; then
  cat log
  exit 1
fi
rm -rf build clone

mkdir tarball
tar -xf packages/*.tar.gz -C tarball --strip-components=1
dpkg-deb --extract packages/*.deb deb

step "what the packages carry, and its licences"
names() { find "$1" -mindepth 1 -printf '%f\n' | sed -E 's/(\.so.*|-dev.copyright)$//' | LC_ALL=C sort -u | xargs; }
diff <(echo "$static") <(echo archive bz2 lzma z zstd)
diff <(names tarball/lib/gridbfs) <(echo libfmt libisal libtbb)
licences='Apache-2.0 libarchive libbz2 libcli11 libfmt libisal liblzma libtbb libutfcpp libxsimd libzstd'
licences+=' nlohmann-json3 zlib1g'
diff <(names tarball/share/doc/gridbfs/licences) <(echo "$licences")
diff <(names deb/usr/share/doc/gridbfs/licences) <(echo "${licences/libisal /}")
diff <(nm tarball/bin/gridbfs | grep -c nettle_) <(echo 0)
diff <(ldd tarball/bin/gridbfs | grep -v "$home/tarball/" | grep -oP '^\s*lib\K[^.]+' | sort | xargs) \
  <(echo c gcc_s m stdc++)
[[ $(dpkg-deb --field packages/*.deb Depends) == *libisal*libtbb* && ! -e deb/usr/lib/gridbfs ]]

tar -czf samples.tgz samples
for prefix in installed tarball deb/usr; do
  step "$prefix"
  "$prefix/bin/gridbfs" batch samples samples.tgz --check >/dev/null
  [[ $(man --warnings -l "$prefix/share/man/man1/gridbfs.1" 2>warnings) == *--shard* && ! -s warnings ]] ||
    { cat warnings; exit 1; }
  bash -n "$prefix/share/bash-completion/completions/gridbfs"
  "$prefix/bin/gridbfs-slurm" --help >/dev/null
done

step "the example plugins"
for puzzle in shark tiles; do
  cc -std=c99 -Wall -Wextra -Wpedantic -Werror -O2 -g -shared -fPIC -Wl,-Bsymbolic -I deb/usr/include \
    "deb/usr/share/gridbfs/examples/$puzzle.c" -o example.so
  deb/usr/bin/gridbfs compare --plugin ./example.so --kernels auto --repetitions 1 --budget 60 >table
  grep -E '^example( +[0-9.]+ [^ ]+)+$' table
done

step "a plugin whose function is named like one of the C library"
cat >clash.c <<'C'
#include <stdint.h>
int64_t example(int n, const uint8_t* cells);
__attribute__((noinline)) int64_t step(int n, const uint8_t* cells) { return example(n, cells); }
int64_t gridbfs_shark(int n, const uint8_t* cells) { return step(n, cells); }
C
cc -O2 -fPIC -c -Dgridbfs_shark=example -I deb/usr/include deb/usr/share/gridbfs/examples/shark.c
cc -O2 -g -shared -fPIC -Wl,-Bsymbolic clash.c shark.o -o clash.so
deb/usr/bin/gridbfs compare --plugin clash.so --family maze --kernels auto --repetitions 1 | grep '^clash '

step "the pipeline example"
quietly cmake -S tarball/share/gridbfs/examples/pipeline -B pipeline -DCMAKE_PREFIX_PATH="$home/tarball"
quietly cmake --build pipeline
diff <(pipeline/pipeline samples | sort) <(installed/bin/gridbfs batch samples 2>/dev/null | sort)
mkdir broken
ln -s nowhere broken/1.in
if pipeline/pipeline broken 2>log || ! grep -q '^broken/1.in: cannot read' log; then
  cat log
  exit 1
fi

consume() { # BUILD_DIR CMAKE_OPTION
  step "the consumer, by $1"
  quietly cmake -S consumer -B "$1" "$2"
  quietly cmake --build "$1"
  "$1/consumer" | diff - <(echo 3; installed/bin/gridbfs batch samples 2>/dev/null | cut -d ' ' -f 1)
}
consume find_package -DCMAKE_PREFIX_PATH="$home/tarball"
consume FetchContent -DGRIDBFS_URL="file://$home/origin"
[[ -z $(find FetchContent -name '*-test*' -not -path '*-src/*' -not -path '*-subbuild/*') ]]
[[ $(<"$root/docs/library.md") == *"$(<consumer/main.cpp)"* ]] ||
  { echo "docs/library.md shows another program than the one that is tested"; exit 1; }

step "the consumer, with a later fmt first on its path"
mkdir -p later/lib/cmake/fmt
echo 'add_library(fmt::fmt INTERFACE IMPORTED)' >later/lib/cmake/fmt/fmt-config.cmake
cat >version.cmake <<'CMAKE'
include(CMakePackageConfigHelpers)
write_basic_package_version_file(later/lib/cmake/fmt/fmt-config-version.cmake
  VERSION 99.0.0 COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
CMAKE
cmake -P version.cmake
consume other-fmt -DCMAKE_PREFIX_PATH="$home/later;$home/tarball"
if cmake -S consumer -B no-fmt -DCMAKE_PREFIX_PATH="$home/tarball" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON >log 2>&1 ||
  ! grep -q 'built with fmt' log; then
  cat log
  exit 1
fi

step "the kernels alone, without oneTBB, libarchive and ISA-L"
sed -i 's/batch)/kernels)/' consumer/CMakeLists.txt
sed -i '/batch/d' consumer/main.cpp
quietly cmake -S consumer -B alone -DCMAKE_PREFIX_PATH="$home/deb/usr" -DCMAKE_DISABLE_FIND_PACKAGE_{TBB,LibArchive,ISAL}=ON
quietly cmake --build alone
[[ $(alone/consumer) == 3 ]]
echo "packages: $steps passed, 0 failed" # a step that fails ends the script
