# A rung needs no line here.
file(GLOB scalar_rungs CONFIGURE_DEPENDS */scalar/*.cpp)
file(GLOB vector_rungs CONFIGURE_DEPENDS */vector/*.cpp)

add_library(gridbfs_kernels STATIC
  ${scalar_rungs}
  api.cpp
  catalog.cpp
  checker/checker.cpp
  checker/number_reader.cpp
  core/answers.cpp
  core/buffer.cpp
  core/grid.cpp
  core/isa.cpp
  core/kernel.cpp
  draw/svg.cpp
  output/escape.cpp
  output/format.cpp
  shark/draw_svg.cpp
  shark/draw_text.cpp
  shark/generate.cpp
  shark/shark.cpp
  shark/trace.cpp
  text/case_body.cpp
  text/case_reader.cpp
  text/clean_lines.cpp
  text/clean_scan.cpp
  text/lines.cpp
  text/strict.cpp
  text/window.cpp
  tiles/draw_svg.cpp
  tiles/draw_text.cpp
  tiles/generate.cpp
  tiles/link_plan.cpp
  tiles/tiles.cpp
  tiles/trace.cpp
  tiles/verify.cpp)

gridbfs_vector_sources(gridbfs_kernels ${vector_rungs} text/scan_lines.cpp)

gridbfs_library(gridbfs_kernels kernels)
target_link_libraries(gridbfs_kernels PRIVATE fmt::fmt)
set_source_files_properties(api.cpp PROPERTIES
  COMPILE_DEFINITIONS GRIDBFS_VERSION="${PROJECT_VERSION}")
