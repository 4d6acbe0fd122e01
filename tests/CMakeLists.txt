pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  add_custom_target(tests COMMAND ${CMAKE_COMMAND} -E echo "The tests need cmocka. Install it and run cmake again." COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

add_library(water_support STATIC plain_water.c tank.c)
target_include_directories(water_support PUBLIC .)
target_link_libraries(water_support PUBLIC diorama_core)
warn_strictly(water_support)

add_library(test_support STATIC support.c)
target_link_libraries(test_support PUBLIC water_support PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
warn_strictly(test_support)
add_custom_target(tests DEPENDS diorama)

function(register name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "LIBGL_ALWAYS_SOFTWARE=1;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endfunction()

# The tests in core/ link no GL.
foreach(folder core graphics)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(test_${name} ${source})
    target_link_libraries(test_${name} PRIVATE test_support $<$<STREQUAL:${folder},graphics>:diorama_viewer>)
    warn_strictly(test_${name})
    add_dependencies(tests test_${name})
    register(${name} test_${name})
    set_tests_properties(${name} PROPERTIES LABELS ${folder})
  endforeach()
endforeach()

foreach(name layers commands exports record plugins window safety layouts displays versions install docs)
  register(${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:diorama>)
endforeach()

# The plugins test builds this too, as a user would. Here it gets our warnings and lint.
add_library(lava MODULE ../data/plugins/lava.c)
target_include_directories(lava PRIVATE ../src/base)
warn_strictly(lava)
add_dependencies(tests lava)

add_library(odd_display MODULE odd_display.c)
target_link_libraries(odd_display PRIVATE ${CMAKE_DL_LIBS})
warn_strictly(odd_display)
add_dependencies(tests odd_display)

add_subdirectory(bench)
add_subdirectory(fuzz)

pkg_check_modules(X11 REQUIRED IMPORTED_TARGET x11)
add_executable(drop soak/drop.c)
target_link_libraries(drop PRIVATE PkgConfig::X11)
warn_strictly(drop)
add_dependencies(tests drop)
