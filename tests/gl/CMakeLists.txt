spume_test(test_gl_context LABELS gl)
spume_test(test_gl_ranking LABELS quick)

# A driver reads its environment once, so each refusal has a process of its own.
spume_test(test_gl_old_version LABELS gl)
set_tests_properties(test_gl_old_version PROPERTIES ENVIRONMENT
  "MESA_GL_VERSION_OVERRIDE=4.2;__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json")
spume_test(test_gl_no_driver)
set_tests_properties(test_gl_no_driver PROPERTIES ENVIRONMENT
  "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent")

add_library(fake_host STATIC fake_host.c)
target_include_directories(fake_host PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fake_host PUBLIC spume_core PkgConfig::CMOCKA)

spume_test(test_gl_failures LABELS gl LIBRARIES harness fake_host)

spume_test(test_gl_host LABELS gl LIBRARIES harness fake_host)
add_test(NAME test_gl_host_100_cycles COMMAND test_gl_host 100)
set_tests_properties(test_gl_host_100_cycles PROPERTIES LABELS "gl;long")

spume_test(test_gl_barriers LABELS gl SOURCES tracker.c LIBRARIES harness fake_host)
add_test(NAME test_gl_barriers_variants COMMAND test_gl_barriers variants
         WORKING_DIRECTORY "${PROJECT_BINARY_DIR}") # apart from the other's checkpoint
set_tests_properties(test_gl_barriers_variants PROPERTIES LABELS "gl;long")
