# A project of its own, to copy from. It uses an installed Spume (set CMAKE_PREFIX_PATH if that is
# somewhere unusual), or fetches and builds one with -DSPUME_GIT_URL=URL.
cmake_minimum_required(VERSION 3.22)
project(spume_examples C)

set(SPUME_GIT_URL "" CACHE STRING "Build Spume from this repository")
set(SPUME_GIT_TAG main CACHE STRING "Its branch, tag or commit")

if(SPUME_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(spume GIT_REPOSITORY "${SPUME_GIT_URL}" GIT_TAG "${SPUME_GIT_TAG}")
  FetchContent_MakeAvailable(spume)
else()
  find_package(spume 0.1 REQUIRED)
endif()

add_executable(headless headless.c)
target_link_libraries(headless PRIVATE spume::spume)

find_package(glfw3 QUIET)
find_path(CGLM_FOLDER cglm/cglm.h)
find_package(OpenGL QUIET COMPONENTS OpenGL)
if(glfw3_FOUND AND CGLM_FOLDER AND TARGET OpenGL::OpenGL)
  add_executable(host host.c host_scene.c)
  target_include_directories(host PRIVATE "${CGLM_FOLDER}")
  target_link_libraries(host PRIVATE spume::static glfw OpenGL::OpenGL m)
else()
  message(STATUS "The host example needs GLFW, cglm and OpenGL, and is left out")
endif()
