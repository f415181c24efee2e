cmake_minimum_required(VERSION 3.21)
project(rastertime VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
# The C library then declares ISO C alone, but to src/base/host.c, which asks for more.
set(CMAKE_C_EXTENSIONS OFF)
add_compile_options(-Werror=implicit-function-declaration)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(RASTERTIME_WERROR "Treat warnings as errors" OFF)
option(RASTERTIME_SANITIZE "Build with ASan and UBSan" OFF)
if(RASTERTIME_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
option(RASTERTIME_FUZZ "Build the libFuzzer harnesses, which need clang, in place of the tests" OFF)
if(RASTERTIME_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
# Vectors pass only between inlined functions, so notes on their calling convention do not apply.
add_compile_options(-Wno-psabi)
set(STRICT_WARNINGS -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${RASTERTIME_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 gmodule-no-export-2.0 jansson libdw libelf libpng
                  libxxhash zlib)
find_package(GIF 5.1 REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/cli/[^/]*$")
add_library(workbench STATIC ${library_sources})
target_include_directories(workbench PUBLIC src)
target_compile_options(workbench PRIVATE ${STRICT_WARNINGS})
target_link_libraries(workbench PUBLIC PkgConfig::LIBRARIES GIF::GIF m)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(src/atari/tia_paint_avx2.c src/amiga/denise_draw_avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# Only SDL's headers are needed: `play` loads the library itself, so that the other commands do without it.
pkg_check_modules(SDL REQUIRED sdl2>=2.0.12)
file(GLOB play_sources CONFIGURE_DEPENDS src/play/*.c)
list(TRANSFORM SDL_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE SDL_HEADERS)
set_source_files_properties(${play_sources} PROPERTIES COMPILE_OPTIONS "${SDL_HEADERS}")

include(cmake/Embed.cmake)
embed_files(workbench shipped_headers src/program/headers/vcs.inc src/program/headers/macro.inc
            src/program/headers/xmacro.inc)
file(GLOB amiga_includes CONFIGURE_DEPENDS src/program/includes/*.i)
embed_files(workbench amiga_includes ${amiga_includes})
file(GLOB c_runtime CONFIGURE_DEPENDS runtime/*)
embed_files(workbench c_runtime ${c_runtime})
file(GLOB report_page CONFIGURE_DEPENDS src/report/page/page.* src/report/page/*.js)
embed_files(workbench report_page ${report_page})
file(GLOB title_templates CONFIGURE_DEPENDS src/title/asm/*.inc)
embed_files(workbench title_templates ${title_templates})
embed_files(workbench atari_title_kit kits/atari-title/README.md kits/atari-title/Makefile kits/atari-title/game.asm
            kits/atari-title/logo.png)
file(GLOB amiga_loop_kit CONFIGURE_DEPENDS kits/amiga-common/* kits/amiga-loop/*)
embed_files(workbench amiga_loop_kit ${amiga_loop_kit})
file(GLOB amiga_c_kit CONFIGURE_DEPENDS kits/amiga-common/* kits/amiga-c/*)
embed_files(workbench amiga_c_kit ${amiga_c_kit})
embed_files(workbench every_kit kits/common/tasks.json kits/common/check.yml)
file(GLOB rule_pages CONFIGURE_DEPENDS docs/rules/*)
embed_files(workbench rule_pages ${rule_pages})
embed_files(workbench man_page packaging/rastertime.1.in)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(rastertime ${cli_sources})
target_compile_definitions(rastertime PRIVATE RASTERTIME_VERSION="${PROJECT_VERSION}")
target_compile_options(rastertime PRIVATE ${STRICT_WARNINGS})
target_link_libraries(rastertime PRIVATE workbench PkgConfig::POPT)

# Some builds of xxHash can choose their vector instructions at run time.
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::LIBRARIES)
check_symbol_exists(XXH3_64bits_withSeed_dispatch xxh_x86dispatch.h HAVE_XXH_DISPATCH)
if(HAVE_XXH_DISPATCH)
  set_source_files_properties(src/media/picture_hash.c PROPERTIES COMPILE_DEFINITIONS RASTERTIME_XXH_DISPATCH)
endif()

include(cmake/Install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
if(RASTERTIME_FUZZ)
  # Tracing the machines' comparisons takes over half of the time, and steers no random program.
  file(GLOB chips src/amiga/*.c src/amiga/m68k/*.c src/atari/*.c)
  set_property(SOURCE ${chips} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
endif()
