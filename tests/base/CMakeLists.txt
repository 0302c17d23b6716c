if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  spume_test(test_cgroups LABELS quick SOURCES "${SPUME_SYSTEM_SOURCES}/program.c"
             LIBRARIES scene_testing)
endif()
spume_test(test_files LABELS quick threads LIBRARIES scene_testing)
