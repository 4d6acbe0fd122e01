cmake_minimum_required(VERSION 4.4)
project(Diorama VERSION 0.2.0 LANGUAGES C CXX)

# Clang serves for fuzzing and for finding races.
set(oldest_GNU 16)
set(oldest_Clang 22)
foreach(language C CXX)
  set(id ${CMAKE_${language}_COMPILER_ID})
  if(NOT oldest_${id} OR CMAKE_${language}_COMPILER_VERSION VERSION_LESS oldest_${id})
    message(FATAL_ERROR "Diorama needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, and "
      "${CMAKE_${language}_COMPILER} is ${id} ${CMAKE_${language}_COMPILER_VERSION}. "
      "Name a newer one in CC and CXX, and delete ${CMAKE_BINARY_DIR}.")
  endif()
endforeach()

option(DIORAMA_WERROR "Treat warnings as errors" OFF)
set(DIORAMA_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O3 -g1") # assertions stay on
set(CMAKE_C_STANDARD 23)             # with GNU extensions, which stb_ds's maps need
set(CMAKE_CXX_STANDARD 20)           # GCC still calls its C++23 experimental
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET json-c libpng zlib libzstd expat libxxhash)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(GRAPHICS REQUIRED IMPORTED_TARGET egl cglm)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET imgui>=1.86 glfw3>=3.3 pangocairo)
find_program(GLAD glad REQUIRED)
execute_process(COMMAND ${GLAD} --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
if(NOT glad_help MATCHES "--merge") # it has no --version, and glad 0.1 lacks this option
  message(FATAL_ERROR "Diorama needs glad 2, and ${GLAD} is older. Debian 12 and later have it. "
    "Elsewhere, install it with 'pipx install glad2' and give cmake -DGLAD=~/.local/bin/glad.")
endif()
find_file(TYPEFACE Roboto-Medium.ttf PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF REQUIRED)

# Contraction would make results depend on the processor. The other two change no result, and let
# loops with divisions and roots vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_definitions(_GNU_SOURCE)
add_link_options(LINKER:--as-needed)
add_library(keep_libraries OBJECT EXCLUDE_FROM_ALL tests/support/keep_libraries.c)
if(DIORAMA_SANITIZE)
  add_compile_options(-fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer
    $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>) # checked loops do not vectorise
  add_link_options(-fsanitize=${DIORAMA_SANITIZE})

  link_libraries($<TARGET_OBJECTS:keep_libraries>)
endif()

function(warn_strictly target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wformat=2
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    # Tables leave fields at zero on purpose, and messages are cut short on purpose.
    -Wno-missing-field-initializers -Wno-format-truncation
    # Whole-number constants are enums, and take part in arithmetic.
    $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>
    # A system's update can deprecate a call whose successor the oldest systems lack.
    $<$<BOOL:${DIORAMA_WERROR}>:-Werror> -Wno-error=deprecated-declarations)
endfunction()

# Makes the list `name` of base/embedded.h from the files that follow.
function(embed name)
  set(code "#include \"base/embedded.h\"\n")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME file_name)
    cmake_path(GET file STEM stem)
    string(MAKE_C_IDENTIFIER ${file_name} array)
    string(APPEND code "static const uint8_t ${array}[] = {\n#embed \"${file}\" suffix(,)\n0};\n")
    string(APPEND entries "{\"${file_name}\", {${array}, sizeof ${array} - 1}}, ")
    string(APPEND stems "\"${stem}\", ")
  endforeach()
  string(APPEND code "const EmbeddedFile ${name}[] = {${entries}{}};\n"
    "const char *const ${name}_NAMES[] = {${stems}nullptr};\n")
  file(GENERATE OUTPUT generated/${name}.c CONTENT "${code}")
  target_sources(diorama_foreign PRIVATE ${CMAKE_BINARY_DIR}/generated/${name}.c)
endfunction()

function(add_layer target)
  list(TRANSFORM ARGN REPLACE "(.+)" "src/\\1/*.c" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/stb\\.c$")
  add_library(${target} STATIC ${sources})
  warn_strictly(${target})
endfunction()

# Code that is generated or is other people's, and so is not held to our warnings or to UBSan.
add_library(diorama_foreign STATIC src/base/stb.c)
target_include_directories(diorama_foreign PUBLIC src)
target_compile_options(diorama_foreign PRIVATE -fno-sanitize=undefined)
target_link_libraries(diorama_foreign PUBLIC PkgConfig::STB m)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*)
file(GLOB scenes CONFIGURE_DEPENDS data/scenes/*.json)
list(TRANSFORM scenes REPLACE "\\.json$" "") # so that a scene comes before its variants
list(SORT scenes)
list(TRANSFORM scenes APPEND .json)
file(GLOB themes CONFIGURE_DEPENDS data/themes/*.json)
file(GLOB theme_parts CONFIGURE_DEPENDS data/themes/shared/*.json)
embed(EMBEDDED_THEMES ${themes})
embed(EMBEDDED_THEME_PARTS ${theme_parts})
embed(EMBEDDED_SHADERS ${shaders})
embed(EMBEDDED_SCENES ${scenes})
embed(EMBEDDED_FONTS ${TYPEFACE})

set(glad_dir ${CMAKE_BINARY_DIR}/generated/glad)
add_custom_command(OUTPUT ${glad_dir}/src/gl.c VERBATIM
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad_dir} c)
add_library(diorama_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(diorama_glad SYSTEM PUBLIC ${glad_dir}/include)

# Everything down to the runner builds without GL.
add_layer(diorama_core base grid view sim mesh format scene systems runner)
target_compile_options(diorama_core PUBLIC $<$<COMPILE_LANGUAGE:C>:${OpenMP_C_FLAGS}>)
target_link_libraries(diorama_core PUBLIC diorama_foreign PkgConfig::CORE Threads::Threads ${CMAKE_DL_LIBS})
if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # see src/base/threads.c
  target_link_libraries(diorama_core PUBLIC -l:libgomp.a)
else()
  target_link_libraries(diorama_core PUBLIC OpenMP::OpenMP_C)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64") # picked at run time
  set_source_files_properties(src/sim/life/kernel_4.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(src/sim/life/kernel_8.c PROPERTIES COMPILE_OPTIONS -mavx512f)
endif()

add_layer(diorama_output render output)
target_link_libraries(diorama_output PUBLIC diorama_core diorama_glad PkgConfig::GRAPHICS)

add_layer(diorama_viewer viewer)
file(GLOB bridge_sources CONFIGURE_DEPENDS src/viewer/ui/*.cpp)
target_sources(diorama_viewer PRIVATE ${bridge_sources})
target_link_libraries(diorama_viewer PUBLIC diorama_output PkgConfig::WINDOW)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(diorama ${cli_sources})
warn_strictly(diorama)
target_compile_definitions(diorama PRIVATE DIORAMA_VERSION="${PROJECT_VERSION}")
target_link_libraries(diorama PRIVATE diorama_viewer)

include(data/desktop/install.cmake)

enable_testing()
add_subdirectory(tests EXCLUDE_FROM_ALL)
