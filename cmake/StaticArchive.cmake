# The shared libarchive loads a dozen other libraries, which nearly doubles the program's start-up
# time. The static library brings only the formats that are used. So the program links libarchive
# statically if the system has it and its dependencies. gridbfs::batch always links the shared one.
# The static libzstd serves both libarchive and batch/archive/zstd_decoder.cpp.
include(CheckCXXSourceCompiles)
include(CMakePushCheckState)

get_filename_component(archive_dir ${LibArchive_LIBRARY} DIRECTORY)
set(static_libraries archive zstd lzma bz2 z)
list(TRANSFORM static_libraries PREPEND ${archive_dir}/lib)
list(TRANSFORM static_libraries APPEND .a)

# libarchive's zip reader refers to two cipher tables, which would pull in Nettle. Nettle is under
# the LGPL, and may not be linked statically here. The reader only ever gets headers that gridbfs
# has generated, with no password, so the tables are never used.
set(without_ciphers -Wl,--defsym=__archive_cryptor=0 -Wl,--defsym=__archive_hmac=0)

cmake_push_check_state(RESET)
set(CMAKE_REQUIRED_LINK_OPTIONS ${without_ciphers})
set(CMAKE_REQUIRED_QUIET ON)
set(CMAKE_REQUIRED_INCLUDES ${LibArchive_INCLUDE_DIRS})
# Passed as linker flags, missing files fail only this check, not the whole configuration.
list(TRANSFORM static_libraries PREPEND -Wl, OUTPUT_VARIABLE CMAKE_REQUIRED_LIBRARIES)
check_cxx_source_compiles([[
  #include <archive.h>
  int main() {
    archive* reader = archive_read_new();
    archive_read_support_format_tar(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_zip_streamable(reader);
    archive_read_support_filter_xz(reader);
  }]] GRIDBFS_STATIC_ARCHIVE)
cmake_pop_check_state()

if(GRIDBFS_STATIC_ARCHIVE)
  # The static libraries precede the shared ones, which --as-needed then drops.
  target_link_libraries(gridbfs PRIVATE gridbfs_commands gridbfs::batch ${static_libraries})
  target_link_options(gridbfs PRIVATE LINKER:--as-needed ${without_ciphers})
endif()
