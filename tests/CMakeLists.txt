pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka zlib)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka or zlib is not installed: the tests will not be built")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE RASTERTIME_COMMAND="$<TARGET_FILE:rastertime>"
                                               SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(test_support rastertime)
target_link_libraries(test_support PUBLIC workbench PkgConfig::CMOCKA)

if(RASTERTIME_FUZZ)
  add_subdirectory(fuzz)
  return()
endif()

# Each test_NAME.c is one cmocka program.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_compile_definitions(test_install PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")

# The report's page, in a browser. `npm ci` installs what drives it.
find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
find_program(NODE node)
add_test(NAME test_page COMMAND ${NODE} --test ${CMAKE_CURRENT_SOURCE_DIR}/browser/page.test.js)
set_tests_properties(test_page PROPERTIES ENVIRONMENT "RASTERTIME=$<TARGET_FILE:rastertime>;CHROMIUM=${CHROMIUM}")
if(NOT CHROMIUM OR NOT NODE OR NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/playwright-core)
  message(STATUS "Chromium, Node.js or `npm ci` is missing: the page will not be tested")
  set_tests_properties(test_page PROPERTIES DISABLED ON)
endif()

target_compile_options(test_play_hands PRIVATE ${SDL_HEADERS})
