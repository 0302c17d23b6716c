# The two public libraries, spume::spume (shared) and spume::static. Both are made of one object
# file, spume_core linked with itself, in which only the API is left global.

# The system libraries that a target of ours needs, as linker arguments: an installed spume::static
# then needs no other CMake package.
function(spume_system_libraries result)
  set(found "")
  foreach(item IN LISTS ARGN)
    string(REGEX REPLACE "^\\$<(LINK_ONLY|BUILD_INTERFACE):(.*)>$" "\\2" item "${item}")
    if(TARGET "${item}")
      get_target_property(location "${item}" IMPORTED_LOCATION)
      get_target_property(inner "${item}" INTERFACE_LINK_LIBRARIES)
      spume_system_libraries(inner ${location} ${inner})
      list(APPEND found ${inner})
    elseif(item MATCHES "/lib([^/]+)\\.(so|a)[.0-9]*$")
      list(APPEND found "-l${CMAKE_MATCH_1}")
    elseif(item MATCHES "^-")
      list(APPEND found "${item}")
    elseif(item AND NOT item MATCHES "^::@")
      list(APPEND found "-l${item}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()

spume_system_libraries(SPUME_SYSTEM_LIBRARIES spume_core)

set(whole "${PROJECT_BINARY_DIR}/spume.o")
add_custom_command(
  OUTPUT "${whole}"
  COMMAND "${CMAKE_LINKER}" -r -o "${whole}" --whole-archive "$<TARGET_FILE:spume_core>"
  COMMAND "${CMAKE_OBJCOPY}" --localize-hidden "${whole}"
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
  target_link_libraries(${library} PRIVATE ${SPUME_SYSTEM_LIBRARIES})
  set_target_properties(${library} PROPERTIES OUTPUT_NAME spume LINKER_LANGUAGE C)
endforeach()
set_target_properties(spume PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(spume_static PROPERTIES EXPORT_NAME static)
