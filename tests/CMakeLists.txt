pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(SPUME_UNDER_TEST "$<TARGET_FILE:spume_program>")
if(WIN32)
  set(SPUME_UNDER_TEST "${CMAKE_CURRENT_BINARY_DIR}/windows/spume") # which runs it under Wine
  add_compile_options(-Wno-format) # cmocka's are declared as Microsoft's printf, and are MinGW's
endif()

# spume_test(NAME [LABELS ...] [SOURCES ...] [LIBRARIES ...]) builds NAME.c as a cmocka test.
# Labels: `quick` also runs under the sanitizers, `gl` needs a GL context, and `long` is left out of
# the README's test command; of those, CI runs the `thorough` ones.
function(spume_test name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "LABELS;SOURCES;LIBRARIES")
  add_executable(${name} ${name}.c ${TEST_SOURCES})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(${name} PRIVATE ${TEST_LIBRARIES} spume_core PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}")
endfunction()

# spume_python_test(NAME [LABELS ...] [ENVIRONMENT NAME=VALUE ...]) runs NAME.py, with the program's
# path in $SPUME if the program is built.
function(spume_python_test name)
  cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "LABELS;ENVIRONMENT")
  if(SPUME_PROGRAM)
    list(APPEND TEST_ENVIRONMENT "SPUME=${SPUME_UNDER_TEST}")
  endif()
  add_test(NAME ${name} COMMAND "${SPUME_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}.py")
  set_tests_properties(${name} PROPERTIES LABELS "${TEST_LABELS}" ENVIRONMENT "${TEST_ENVIRONMENT}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()
