cmake_minimum_required(VERSION 3.22)
project(spume VERSION 0.1.0 LANGUAGES C CXX # C++ only binds Draco and Dear ImGui
        DESCRIPTION "SPH liquid simulator for the GPU and the CPU")

option(SPUME_PROGRAM "Build the spume program" ${PROJECT_IS_TOP_LEVEL})
option(SPUME_VIEWER "Build its window, with GLFW and Dear ImGui" ON)
option(SPUME_PYTHON_PACKAGE "Build the Python package" ${PROJECT_IS_TOP_LEVEL})
option(SPUME_INSTALL "Add the install and packaging rules" ${PROJECT_IS_TOP_LEVEL})
option(SPUME_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPUME_WERROR "Treat warnings as errors" OFF)
set(SPUME_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${SPUME_WERROR}>:-Werror>)
add_compile_options($<$<CONFIG:>:-O2>) # inside a project that names no build type
if(SPUME_SANITIZE)
  add_compile_options(-fsanitize=${SPUME_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${SPUME_SANITIZE})
endif()

# What is specific to a system is in cmake/SYSTEM and src/base/system_SYSTEM.
if(WIN32)
  set(SPUME_SYSTEM windows)
  include(cmake/windows/options.cmake)
else()
  set(SPUME_SYSTEM linux)
endif()
set(SPUME_SYSTEM_SOURCES "${PROJECT_SOURCE_DIR}/src/base/system_${SPUME_SYSTEM}")

find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)

add_subdirectory(src)
include(cmake/${SPUME_SYSTEM}/libraries.cmake)

if(SPUME_PROGRAM)
  add_subdirectory(src/app)
endif()

if(SKBUILD)
  set(SPUME_PYTHON "${Python_EXECUTABLE}")
elseif(SPUME_PYTHON_PACKAGE OR SPUME_TESTS)
  # The system's own comes first, as the distribution's Python packages belong to it.
  find_program(SPUME_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()

if(SPUME_PYTHON_PACKAGE)
  add_subdirectory(python)
endif()

if(SPUME_INSTALL)
  add_subdirectory(packaging)
endif()

if(SPUME_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench)
endif()
