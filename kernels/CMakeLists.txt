# A new kernel needs no line here. It is compiled alone, so it may start as a copy of another kernel
# and keep that one's private names. Listing a vector kernel in `unity_kernels` moves it into the
# unity build, which saves some build time.
file(GLOB scalar_sources CONFIGURE_DEPENDS */scalar/*.cpp)
file(GLOB vector_sources CONFIGURE_DEPENDS */vector/*.cpp)
set(unity_kernels auto bit_sliced bitboard blocks branchless check_steps checkerboard detours lanes
  one_word open_water row_lanes scan_lines scan_numbers scan_spaced spent_links thin_front
  tile_graph)
list(JOIN unity_kernels "|" unity_kernels)
set(together ${vector_sources})
list(FILTER together INCLUDE REGEX "/(${unity_kernels})\\.cpp$")
list(REMOVE_ITEM vector_sources ${together})

add_library(gridbfs_kernels STATIC ${scalar_sources})
gridbfs_folders(gridbfs_kernels text core text picture)
gridbfs_folders(gridbfs_kernels puzzles shark tiles catalog)
gridbfs_vector_sources(gridbfs_kernels TOGETHER ${together} ALONE ${vector_sources})

gridbfs_library(gridbfs_kernels kernels)
target_link_libraries(gridbfs_kernels PRIVATE fmt::fmt)
target_compile_definitions(gridbfs_kernels PRIVATE GRIDBFS_VERSION="${PROJECT_VERSION}")
