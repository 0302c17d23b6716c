if(NOT WIN32)
  return()
endif()

# A Windows program for spume.exe to start, which hands the work to this machine's ffmpeg.
add_executable(ffmpeg ffmpeg.c)
target_link_libraries(ffmpeg PRIVATE spume_core)
target_link_options(ffmpeg PRIVATE -municode)

# What the Python tests start in place of the program.
find_program(WINE wine)
file(GENERATE OUTPUT no-gl/libGL.so.1 CONTENT "") # for the tests that hide the driver
file(GENERATE OUTPUT "${SPUME_UNDER_TEST}" CONTENT "#!/bin/sh
export LC_ALL=C.UTF-8 # in which Wine reads names
trap '' XFSZ
[ \"$__EGL_VENDOR_LIBRARY_FILENAMES\" != /nonexistent ] ||
    export LD_LIBRARY_PATH='${CMAKE_CURRENT_BINARY_DIR}/no-gl'
command -v ffmpeg >/dev/null && export WINEPATH='$<TARGET_FILE_DIR:ffmpeg>'
exec '${WINE}' \"$SPUME_EXE\" \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

spume_test(test_windows_system LABELS gl quick LIBRARIES scene_testing ntdll)
spume_python_test(test_windows LABELS gl quick ENVIRONMENT
                  "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli:${PROJECT_SOURCE_DIR}/tests/viewer")
