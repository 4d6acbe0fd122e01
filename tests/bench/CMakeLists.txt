add_custom_target(benchmarks)

add_library(bench_stb_voxel STATIC peer_stb_voxel.c)
target_link_libraries(bench_stb_voxel PRIVATE diorama_foreign)

file(GLOB sources CONFIGURE_DEPENDS bench_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE water_support bench_stb_voxel)
  warn_strictly(${name})
  add_dependencies(benchmarks ${name})
endforeach()
