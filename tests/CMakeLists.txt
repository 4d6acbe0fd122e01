pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  add_custom_target(tests COMMAND ${CMAKE_COMMAND} -E echo "The tests need cmocka. Install it and run cmake again." COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
  return()
endif()

# The benchmarks use these too, without cmocka.
add_library(water_support STATIC support/plain_water.c support/tank.c)
target_include_directories(water_support PUBLIC .)
target_link_libraries(water_support PUBLIC diorama_core)
warn_strictly(water_support)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
list(FILTER sources EXCLUDE REGEX "/(plain_water|tank|keep_libraries|odd_display)\\.c$")
add_library(test_support STATIC ${sources})
target_link_libraries(test_support PUBLIC water_support PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
warn_strictly(test_support)
add_custom_target(tests DEPENDS diorama)

# A test is named by its path, without the extension.
function(find_tests names)
  file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  list(TRANSFORM paths REPLACE "\\.[a-z]+$" "")
  set(${names} ${paths} PARENT_SCOPE)
endfunction()

# The leak checker can misjudge the size of a driver's thread-local block, and crash reading it.
function(register name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
    "LIBGL_ALWAYS_SOFTWARE=1;ASAN_OPTIONS=intercept_tls_get_addr=0;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endfunction()

function(add_programs label library)
  list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
  find_tests(names ${patterns})
  foreach(name ${names})
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${name}.c)
    target_link_libraries(${target} PRIVATE test_support ${library})
    warn_strictly(${target})
    add_dependencies(tests ${target})
    register(${name} ${target})
    set_tests_properties(${name} PROPERTIES LABELS ${label})
  endforeach()
endfunction()

# Those labelled core link no GL.
add_programs(core diorama_core base grid view sim mesh format scene systems runner)
add_programs(graphics diorama_output output)
add_programs(graphics diorama_viewer viewer)

find_tests(names cli/*.sh window/*.sh project/*.sh)
foreach(name ${names})
  register(${name} bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:diorama>)
endforeach()

# The plugins test builds this too, as a user would. Here it gets our warnings and lint.
add_library(lava MODULE ../data/plugins/lava.c)
target_include_directories(lava PRIVATE ../src/base)
warn_strictly(lava)
add_dependencies(tests lava)

add_library(odd_display MODULE support/odd_display.c)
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
