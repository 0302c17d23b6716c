# The Python package. In the build folder it is whole, for PYTHONPATH=build/python: links to its
# sources and to the library, and the bindings that are generated from spume.h.
set(package "${CMAKE_CURRENT_BINARY_DIR}/spume")
set(header "${PROJECT_SOURCE_DIR}/src/include/spume.h")
set(generated "${package}/_ffi.py" "${package}/header.py")
set(library "libspume${CMAKE_SHARED_LIBRARY_SUFFIX}")

file(MAKE_DIRECTORY "${package}")
file(GLOB sources CONFIGURE_DEPENDS spume/*.py spume/py.typed)
foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK "${source}" "${package}/${name}" SYMBOLIC)
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND "${SPUME_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" "${header}" "${package}"
  DEPENDS generate.py "${header}"
  VERBATIM)
add_custom_command(
  OUTPUT "${package}/${library}"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink "$<TARGET_FILE:spume>" "${package}/${library}"
  DEPENDS spume
  VERBATIM)
add_custom_target(spume_python ALL DEPENDS ${generated} "${package}/${library}")

# scikit-build-core adds the sources to a wheel by itself.
if(SKBUILD)
  install(FILES ${generated} DESTINATION spume)
  install(FILES "$<TARGET_FILE:spume>" DESTINATION spume RENAME "${library}")
endif()
