pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

# What the commands share.
add_library(spume_app STATIC arguments.c console.c report.c setup.c shots.c video.c
                             "${SPUME_SYSTEM_SOURCES}/program.c")
target_link_libraries(spume_app PUBLIC spume_core PRIVATE PkgConfig::POPT)

add_subdirectory(viewer)

# The library is linked in, so that the program runs from anywhere.
add_executable(spume_program main.c bench.c check.c info.c mesh.c playback.c render.c resume.c
                             run.c scenes.c verify.c)
target_link_libraries(spume_program PRIVATE spume_app spume_viewer)
set_target_properties(spume_program PROPERTIES OUTPUT_NAME spume
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
