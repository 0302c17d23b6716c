# The libraries that Debian has no Windows build of, from its source packages, which are unpacked in
# SOURCES. Of each, only what Spume uses is built.
cmake_minimum_required(VERSION 3.22)
project(spume_dependencies C CXX)

set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_INSTALL_MESSAGE NEVER)

# Each package's folder, in a variable of its name.
file(STRINGS sources.txt lines REGEX "^[a-z]")
foreach(line IN LISTS lines)
  string(REGEX MATCH "([^ ]+) +(.+)" ignored "${line}")
  set(name ${CMAKE_MATCH_1})
  set(${name} "${SOURCES}/${name}-${CMAKE_MATCH_2}")
  if(NOT name STREQUAL "cmocka") # which only the tests use
    install(FILES "${${name}}/debian/copyright" DESTINATION licences RENAME ${name}.txt)
  endif()
endforeach()

# provide(TARGET MODULE VERSION [CFLAGS] [LIBS]) installs a library as pkg-config's MODULE.
function(provide target module version)
  cmake_parse_arguments(PARSE_ARGV 3 "" "" "CFLAGS;LIBS" "")
  install(TARGETS ${target})
  file(GENERATE OUTPUT ${module}.pc CONTENT "Name: ${module}\nDescription: for Spume
Version: ${version}\nCflags: ${_CFLAGS}\nLibs: -l${target} ${_LIBS}\n")
  install(FILES "${PROJECT_BINARY_DIR}/${module}.pc" DESTINATION lib/pkgconfig)
endfunction()

add_library(cjson STATIC "${cjson}/cJSON.c")
target_compile_definitions(cjson PRIVATE CJSON_HIDE_SYMBOLS)
install(FILES "${cjson}/cJSON.h" TYPE INCLUDE)
provide(cjson libcjson 1.7.15 CFLAGS -DCJSON_HIDE_SYMBOLS)

file(GLOB files "${libyaml}/src/*.c")
add_library(yaml STATIC ${files})
target_include_directories(yaml PRIVATE "${libyaml}/include")
target_compile_definitions(yaml PRIVATE YAML_DECLARE_STATIC YAML_VERSION_STRING="0.2.5"
                           YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=5)
install(FILES "${libyaml}/include/yaml.h" TYPE INCLUDE)
provide(yaml yaml-0.1 0.2.5 CFLAGS -DYAML_DECLARE_STATIC)

# Its licence is the LGPL, so it stays a DLL that users can replace, and its source goes with it.
add_library(csv SHARED "${libcsv}/libcsv.c")
target_link_options(csv PRIVATE -static -s)
install(TARGETS csv)
install(FILES "${libcsv}/csv.h" TYPE INCLUDE)
install(FILES "${libcsv}/csv.h" "${libcsv}/libcsv.c" DESTINATION licences/libcsv-source)

# It asks for user IDs only before it starts programs, which Spume has turned off, and needs
# ioctl() only where the header offers it.
set(files popt popthelp poptint poptparse)
list(TRANSFORM files REPLACE ".+" "${popt}/src/\\0.c")
add_library(popt STATIC ${files})
file(GENERATE OUTPUT popt/sys/ioctl.h CONTENT "")
target_include_directories(popt PRIVATE "${PROJECT_BINARY_DIR}/popt")
target_compile_definitions(popt PRIVATE HAVE_STRERROR HAVE_STDALIGN_H PACKAGE="popt")
target_compile_options(popt PRIVATE "-Dgetuid()=0" "-Dgeteuid()=1" "-Dgetgid()=0" "-Dgetegid()=1")
install(FILES "${popt}/src/popt.h" TYPE INCLUDE)
provide(popt popt 1.19)

# Its decoder of meshes, in a few large units, which compile several times faster.
set(root "${draco}/src/draco")
file(GLOB_RECURSE files RELATIVE "${root}" "${root}/*.cc")
list(FILTER files INCLUDE REGEX "^(attributes|compression|core|mesh|metadata|point_cloud)/")
list(FILTER files EXCLUDE REGEX "test|encod|kd_tree|compression/point_cloud/algorithms")
list(TRANSFORM files PREPEND "${root}/")
add_library(draco STATIC ${files})
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 45)
set(features MESH_COMPRESSION NORMAL_ENCODING STANDARD_EDGEBREAKER PREDICTIVE_EDGEBREAKER
             BACKWARDS_COMPATIBILITY ATTRIBUTE_INDICES_DEDUPLICATION ATTRIBUTE_VALUES_DEDUPLICATION)
list(TRANSFORM features REPLACE ".+" "#define DRACO_\\0_SUPPORTED\n")
file(GENERATE OUTPUT draco/draco_features.h CONTENT "$<JOIN:${features},>")
target_include_directories(draco PRIVATE "${draco}/src" "${PROJECT_BINARY_DIR}")
install(DIRECTORY "${root}" TYPE INCLUDE FILES_MATCHING PATTERN *.h)
install(FILES "${PROJECT_BINARY_DIR}/draco/draco_features.h" DESTINATION include/draco)
provide(draco draco 1.5.5)

add_library(imgui STATIC "${imgui}/imgui.cpp" "${imgui}/imgui_draw.cpp" "${imgui}/imgui_tables.cpp"
            "${imgui}/imgui_widgets.cpp" "${imgui}/backends/imgui_impl_opengl3.cpp")
target_include_directories(imgui PRIVATE "${imgui}")
install(DIRECTORY "${imgui}/" TYPE INCLUDE FILES_MATCHING PATTERN im*.h PATTERN examples EXCLUDE)
provide(imgui imgui 1.86 LIBS -limm32)

# Without joysticks, which Spume does not read. GLFW would look for them at every start, and at its
# end unload XInput, which in Wine 8 may still be running the thread that the search began.
set(files context egl_context init input monitor osmesa_context vulkan wgl_context win32_init
          win32_monitor win32_thread win32_time win32_window window)
list(TRANSFORM files REPLACE ".+" "${glfw3}/src/\\0.c")
file(GENERATE OUTPUT no_joysticks.c CONTENT "#include \"${glfw3}/src/internal.h\"
void _glfwInitJoysticksWin32(void) {}
void _glfwTerminateJoysticksWin32(void) {}
void _glfwDetectJoystickConnectionWin32(void) {}
void _glfwDetectJoystickDisconnectionWin32(void) {}
void _glfwPlatformUpdateGamepadGUID(char *guid) {}
int _glfwPlatformPollJoystick(_GLFWjoystick *joystick, int mode) { return GLFW_FALSE; }
")
add_library(glfw3 STATIC ${files} "${PROJECT_BINARY_DIR}/no_joysticks.c")
target_compile_definitions(glfw3 PRIVATE _GLFW_WIN32)
install(DIRECTORY "${glfw3}/include/GLFW" TYPE INCLUDE)
provide(glfw3 glfw3 3.3.8 LIBS -lgdi32)

add_library(cmocka STATIC "${cmocka}/src/cmocka.c")
target_include_directories(cmocka PRIVATE "${cmocka}/include")
target_compile_definitions(cmocka PRIVATE CMOCKA_STATIC HAVE_GCC_THREAD_LOCAL_STORAGE HAVE_INTTYPES_H
                           HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_SNPRINTF HAVE_VSNPRINTF)
install(FILES "${cmocka}/include/cmocka.h" TYPE INCLUDE)
provide(cmocka cmocka 1.1.5 CFLAGS -DCMOCKA_STATIC)

# These two are headers, the same on every system, so Debian's own packages serve.
install(DIRECTORY /usr/include/cglm /usr/include/stb/ TYPE INCLUDE)
file(GENERATE OUTPUT stb.c CONTENT
     "#define STB_IMAGE_WRITE_IMPLEMENTATION\n#include \"/usr/include/stb/stb_image_write.h\"\n")
add_library(stb STATIC "${PROJECT_BINARY_DIR}/stb.c")
provide(stb stb 0)

# What else ends up in the program, each as NAME:PACKAGE, and the licences that these only name.
foreach(entry cglm:libcglm-dev stb:libstb-dev glad:python3-glad open-sans:fonts-open-sans
              zlib:libz-mingw-w64 mingw-w64:mingw-w64-common gcc-runtime:gcc-mingw-w64-base)
  string(REGEX MATCH "(.+):(.+)" ignored "${entry}")
  file(REAL_PATH /usr/share/doc/${CMAKE_MATCH_2}/copyright licence)
  install(FILES "${licence}" DESTINATION licences RENAME ${CMAKE_MATCH_1}.txt)
endforeach()
foreach(name Apache-2.0 GPL-3 LGPL-2.1)
  install(FILES /usr/share/common-licenses/${name} DESTINATION licences RENAME ${name}.txt)
endforeach()
