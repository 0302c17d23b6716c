find_program(GLAD glad REQUIRED)

if(SKBUILD) # pip's isolated build would hide the system's packages from the system's glad
  set(GLAD "${CMAKE_COMMAND}" -E env --unset=PYTHONPATH "${GLAD}")
endif()

# One table of functions per context (--mx). The extensions are optional at run time.
set(glad "${CMAKE_CURRENT_BINARY_DIR}/glad")
add_custom_command(
  OUTPUT "${glad}/src/gl.c" "${glad}/include/glad/gl.h"
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3 --out-path "${glad}" --extensions
          GL_ARB_clip_control,GL_ARB_query_buffer_object,GL_ARB_robustness,GL_NVX_gpu_memory_info
          c --mx
  VERBATIM)
add_library(spume_glad OBJECT "${glad}/src/gl.c")
target_include_directories(spume_glad SYSTEM PUBLIC "$<BUILD_INTERFACE:${glad}/include>")
# Renamed, so that a host with a glad of its own can link the static library.
target_compile_definitions(spume_glad PUBLIC gladLoadGLContext=spume_glad_load
                           gladLoadGLContextUserPtr=spume_glad_load_with)

target_sources(spume_core PRIVATE gl.c host.c program.c ranking.c timer.c)
target_link_libraries(spume_core PUBLIC "$<BUILD_INTERFACE:spume_glad>")
