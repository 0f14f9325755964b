# The settings that every target of the project shares. None of them reaches a user's own targets.
function(gridbfs_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  target_include_directories(${target} PRIVATE
    ${gridbfs_SOURCE_DIR} ${gridbfs_SOURCE_DIR}/kernels/include)
  target_include_directories(${target} SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
  # Designated initializers leave fields at their defaults on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 warns about its own std::string concatenation, and treats a file in a unity build as a
    # header.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-subobject-linkage)
  endif()
  if(GRIDBFS_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(GRIDBFS_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${GRIDBFS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${GRIDBFS_SANITIZE})
  endif()
endfunction()

# For code whose speed does not matter: -O0 nearly halves the compile time.
function(gridbfs_test_code target)
  gridbfs_target(${target})
  target_compile_options(${target} PRIVATE -O0)
endfunction()

# A unity build: compiles the sources as one translation unit, because most of a small file's
# compile time goes to parsing the same headers again. -DCMAKE_UNITY_BUILD=OFF compiles each file
# alone.
function(gridbfs_unit target name)
  target_sources(${target} PRIVATE ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${name})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
endfunction()

# A unity build of all the sources in the given directories, so a new file needs no line in a
# CMakeLists.txt.
function(gridbfs_folders target name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  gridbfs_unit(${target} ${name} ${sources})
endfunction()

# A library that users link as gridbfs::<name>, with its public headers in ./include.
function(gridbfs_library target name)
  gridbfs_target(${target})
  add_library(gridbfs::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(GRIDBFS_INSTALL)
    install(TARGETS ${target} EXPORT gridbfs-${name})
    install(DIRECTORY include/ TYPE INCLUDE)
    install(EXPORT gridbfs-${name} NAMESPACE gridbfs::
      DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/gridbfs)
  endif()
endfunction()
