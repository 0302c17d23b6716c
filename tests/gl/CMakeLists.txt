spume_test(test_gl_context LABELS gl)

# A driver reads its environment once, so each refusal has a process of its own.
spume_test(test_gl_old_version LABELS gl)
set_tests_properties(test_gl_old_version PROPERTIES ENVIRONMENT
  "MESA_GL_VERSION_OVERRIDE=4.2;__EGL_VENDOR_LIBRARY_FILENAMES=/usr/share/glvnd/egl_vendor.d/50_mesa.json")
spume_test(test_gl_no_driver)
set_tests_properties(test_gl_no_driver PROPERTIES ENVIRONMENT
  "__EGL_VENDOR_LIBRARY_FILENAMES=/nonexistent")
