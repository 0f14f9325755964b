# Cross-compiles with Debian's g++-aarch64-linux-gnu. tests/cpus/fetch_arm64.sh extracts the Arm
# libraries into build/arm64-root; the header-only ones are the host's.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

get_filename_component(arm_root ${CMAKE_CURRENT_LIST_DIR}/../build/arm64-root ABSOLUTE)
list(APPEND CMAKE_PREFIX_PATH ${arm_root}/usr)
# CMake leaves a directory that lies inside the project out of the program's library path.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,-rpath,${arm_root}/usr/lib/aarch64-linux-gnu)
file(GLOB host_xsimd /usr/lib/*/cmake/xsimd /usr/share/cmake/xsimd)
set(xsimd_DIR ${host_xsimd} CACHE PATH "")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)
