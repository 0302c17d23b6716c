if(NOT SPUME_PROGRAM OR NOT SPUME_VIEWER)
  return()
endif()

spume_python_test(test_window LABELS gl)

add_library(viewer_testing STATIC play.c)
target_include_directories(viewer_testing PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(viewer_testing PUBLIC spume_session PkgConfig::CMOCKA)
spume_test(test_tools LIBRARIES viewer_testing)
spume_test(test_sliders LABELS long LIBRARIES viewer_testing)
set_tests_properties(test_sliders PROPERTIES TIMEOUT 7200)
