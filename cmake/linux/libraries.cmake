# The two public libraries, spume::spume (shared) and spume::static. Both are made of one object
# file, spume_core linked with itself, in which only the API is left global.

# What the static library needs, by name, so that its users need no other CMake package.
find_package(OpenMP REQUIRED COMPONENTS C)
set(SPUME_SYSTEM_LIBRARIES yaml cjson draco stdc++ csv stb z ${OpenMP_C_LIB_NAMES} ${CMAKE_DL_LIBS} m)

# The binding of Draco brings copies of C++ templates, which must neither be exported nor merged with
# a program's own, and a pointer for exceptions that is constant once it is relocated.
set(whole "${PROJECT_BINARY_DIR}/spume.o")
add_custom_command(
  OUTPUT "${whole}"
  COMMAND "${CMAKE_LINKER}" -r --force-group-allocation -o "${whole}"
          --whole-archive "$<TARGET_FILE:spume_core>"
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden --wildcard "--localize-symbol=_Z*"
          --rename-section .data.rel.local.DW.ref.__gxx_personality_v0=.data.rel.ro "${whole}"
  DEPENDS spume_core
  VERBATIM)
add_custom_target(spume_whole DEPENDS "${whole}")

add_library(spume SHARED "${whole}")
add_library(spume_static STATIC "${whole}")
add_library(spume::spume ALIAS spume)
add_library(spume::static ALIAS spume_static)
foreach(library spume spume_static)
  add_dependencies(${library} spume_whole)
  target_include_directories(${library} INTERFACE
                             "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>")
  set_target_properties(${library} PROPERTIES OUTPUT_NAME spume LINKER_LANGUAGE C)
endforeach()
target_link_libraries(spume PRIVATE spume_core) # for its dependencies alone
target_link_libraries(spume_static INTERFACE ${SPUME_SYSTEM_LIBRARIES})
set_target_properties(spume PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(spume_static PROPERTIES EXPORT_NAME static)
