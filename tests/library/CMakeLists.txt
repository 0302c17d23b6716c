# These link the shared library, so they can use nothing but spume.h.
spume_test(test_library_use LABELS quick LIBRARIES harness spume)
spume_test(test_library_slices LABELS gl LIBRARIES harness spume)
spume_test(test_library_async LABELS quick threads LIBRARIES harness spume)

if(WIN32)
  return()
endif()

spume_test(test_library_fork LIBRARIES harness spume)

add_custom_command(OUTPUT de_DE/LC_NUMERIC
                   COMMAND localedef -i de_DE -f ISO-8859-1 "${CMAKE_CURRENT_BINARY_DIR}/de_DE")
spume_test(test_library_locale LABELS gl SOURCES de_DE/LC_NUMERIC LIBRARIES harness spume)
set_tests_properties(test_library_locale PROPERTIES
                     ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")

spume_test(test_library_gl_objects LABELS gl LIBRARIES harness)

enable_language(CXX)
add_executable(test_library_cpp test_library_cpp.cpp)
target_link_libraries(test_library_cpp PRIVATE spume::static)
target_compile_options(test_library_cpp PRIVATE -pedantic)
add_test(NAME test_library_cpp COMMAND test_library_cpp)

spume_python_test(test_library_symbols ENVIRONMENT "SHARED=$<TARGET_FILE:spume>"
                  "STATIC=$<TARGET_FILE:spume_static>")
