add_library(gridbfs_kernels STATIC
  api.cpp
  catalog.cpp
  core/answers.cpp
  core/buffer.cpp
  core/grid.cpp
  core/isa.cpp
  core/kernel.cpp
  draw/bar_chart.cpp
  draw/svg.cpp
  shark/bitset.cpp
  shark/copy_flat.cpp
  shark/copy_map.cpp
  shark/draw_svg.cpp
  shark/draw_text.cpp
  shark/epoch.cpp
  shark/generate.cpp
  shark/multi_source.cpp
  shark/reset_buffer.cpp
  shark/shark.cpp
  shark/trace.cpp
  text/case_body.cpp
  text/case_reader.cpp
  text/checker.cpp
  text/clean_scan.cpp
  text/escape.cpp
  text/format.cpp
  text/lines.cpp
  text/number_reader.cpp
  text/reading.cpp
  text/strict.cpp
  text/window.cpp
  text/words.cpp
  tiles/cell_grid.cpp
  tiles/draw_svg.cpp
  tiles/draw_text.cpp
  tiles/generate.cpp
  tiles/tiles.cpp
  tiles/trace.cpp
  tiles/verify.cpp)

gridbfs_vector_sources(gridbfs_kernels
  shark/auto.cpp
  shark/bitboard.cpp
  shark/lanes.cpp
  text/scan_lines.cpp
  tiles/auto.cpp
  tiles/bitboard.cpp
  tiles/tile_graph.cpp)

gridbfs_library(gridbfs_kernels kernels)
target_link_libraries(gridbfs_kernels PRIVATE fmt::fmt)
set_source_files_properties(api.cpp PROPERTIES
  COMPILE_DEFINITIONS GRIDBFS_VERSION="${PROJECT_VERSION}")
