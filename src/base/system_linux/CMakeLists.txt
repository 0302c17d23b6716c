find_package(Threads REQUIRED)
find_path(EGL_INCLUDE_DIR EGL/egl.h REQUIRED)

# The program adds offload.c and program.c itself.
target_sources(spume_core PRIVATE cgroup.c egl.c folder.c headless.c path.c system.c text.c)
target_include_directories(spume_core PRIVATE "${EGL_INCLUDE_DIR}")
target_link_libraries(spume_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS})
