# It sees spume.h and no other header of the library, so it serves the shared library too.
add_library(harness OBJECT case.c measure.c variant.c verdict.c)
target_include_directories(harness PUBLIC .. "${PROJECT_SOURCE_DIR}/src/include")
target_compile_definitions(harness PUBLIC SCENES="${CMAKE_CURRENT_SOURCE_DIR}/scenes")
target_link_libraries(harness PUBLIC PkgConfig::CMOCKA m)
