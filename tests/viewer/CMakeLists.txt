if(NOT SPUME_PROGRAM)
  return()
endif()

if(SPUME_VIEWER)
  spume_python_test(test_window LABELS gl)
endif()

add_library(viewer_testing STATIC play.c)
target_include_directories(viewer_testing PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(viewer_testing PUBLIC spume_session PkgConfig::CMOCKA)
spume_test(test_tools LABELS quick LIBRARIES viewer_testing)
spume_test(test_sliders LABELS long LIBRARIES viewer_testing)
set_tests_properties(test_sliders PROPERTIES TIMEOUT 7200)
