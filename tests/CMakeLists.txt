pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka zlib)
if(NOT CMOCKA_FOUND)
  message(STATUS "cmocka or zlib is not installed: the tests will not be built")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC RASTERTIME_COMMAND="$<TARGET_FILE:rastertime>"
                                               SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_dependencies(test_support rastertime)
target_link_libraries(test_support PUBLIC workbench PkgConfig::CMOCKA)

# Each test_NAME.c is one cmocka program.
file(GLOB test_sources CONFIGURE_DEPENDS test_*.c)
foreach(source ${test_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_compile_definitions(test_install PRIVATE CMAKE_COMMAND="${CMAKE_COMMAND}" BUILD_FOLDER="${PROJECT_BINARY_DIR}")
