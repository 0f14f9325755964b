# Compiles the vector sources once for each instruction set (kernels/core/isa.hpp lists them for
# the C++ side). Everything else is built for the oldest CPU of its architecture.

# xsimd's config file rejects a request for any other major version, so no version is requested.
find_package(xsimd REQUIRED)
if(xsimd_VERSION VERSION_LESS 8.1)
  message(FATAL_ERROR "gridbfs needs xsimd 8.1 or later, not ${xsimd_VERSION}. "
    "environment.yml makes a conda environment with a current one.")
endif()
# Debian's target links a package that it does not install, so only its headers are taken.
get_target_property(GRIDBFS_XSIMD_INCLUDES xsimd INTERFACE_INCLUDE_DIRECTORIES)

# For each instruction set: the vector width in bits, then the compiler flags.
set(GRIDBFS_BUILD_sse2 128)
set(GRIDBFS_BUILD_avx2 256 -mavx2 -mbmi -mbmi2 -mpopcnt)
set(GRIDBFS_BUILD_avx512 512 -mavx2 -mbmi -mbmi2 -mpopcnt
  -mavx512f -mavx512cd -mavx512dq -mavx512bw)
set(GRIDBFS_BUILD_neon 128)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 warns about the undefined operands in its own AVX-512 header.
  list(APPEND GRIDBFS_BUILD_avx512 -Wno-maybe-uninitialized -Wno-uninitialized)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(GRIDBFS_ISAS sse2 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(GRIDBFS_ISAS neon)
else()
  message(FATAL_ERROR "gridbfs builds for x86-64 and AArch64, not ${CMAKE_SYSTEM_PROCESSOR}.")
endif()

# The sources after TOGETHER make one translation unit, and those after ALONE one each.
function(gridbfs_vector_sources library)
  cmake_parse_arguments(PARSE_ARGV 1 vector "" "" "TOGETHER;ALONE")
  foreach(isa IN LISTS GRIDBFS_ISAS)
    set(flags ${GRIDBFS_BUILD_${isa}})
    list(POP_FRONT flags bits)
    add_library(gridbfs_${isa} OBJECT ${vector_ALONE})
    gridbfs_unit(gridbfs_${isa} vector ${vector_TOGETHER})
    gridbfs_target(gridbfs_${isa})
    set_target_properties(gridbfs_${isa} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_include_directories(gridbfs_${isa} SYSTEM PRIVATE ${GRIDBFS_XSIMD_INCLUDES})
    target_compile_definitions(gridbfs_${isa} PRIVATE
      GRIDBFS_ISA=${isa} GRIDBFS_VECTOR_BITS=${bits})
    # Optimized in every build type: without inlining, the linker could pick a shared inline
    # function's copy from a wider instruction set's object (kernels/core/simd.hpp).
    target_compile_options(gridbfs_${isa} PRIVATE ${flags} -O3 -finline-functions)
    if(GRIDBFS_SANITIZE MATCHES fuzzer)
      # Tracing each comparison of a vector loop makes it many times slower.
      target_compile_options(gridbfs_${isa} PRIVATE -fno-sanitize-coverage=trace-cmp)
    endif()
    target_sources(${library} PRIVATE $<TARGET_OBJECTS:gridbfs_${isa}>)
  endforeach()
endfunction()
