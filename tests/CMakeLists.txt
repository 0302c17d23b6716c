pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# spume_test(NAME [LABELS ...] [SOURCES ...] [LIBRARIES ...]) builds NAME.c as a cmocka test.
# Labels: `quick` also runs under the sanitizers, `gl` needs a GL context, and `long` is left out of
# the README's test command.
function(spume_test name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "LABELS;SOURCES;LIBRARIES")
  add_executable(${name} ${name}.c ${TEST_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE ${TEST_LIBRARIES} spume_core PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
