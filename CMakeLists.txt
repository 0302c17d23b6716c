cmake_minimum_required(VERSION 3.22)
project(spume VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "SPH liquid simulator for the GPU and the CPU")

option(SPUME_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SPUME_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${SPUME_WERROR}>:-Werror>)

find_package(PkgConfig REQUIRED)
include(cmake/embed.cmake)

add_subdirectory(src)

if(SPUME_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(bench/baselines)
endif()
