# The one public library, spume::spume, which is spume.dll. A static one would bring its GLFW and
# its other dependencies into the host, beside the host's own.
add_library(spume SHARED src/base/version.c)
add_library(spume::spume ALIAS spume)
target_compile_definitions(spume PRIVATE SPUME_BUILDING)
target_include_directories(spume INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>")
target_link_libraries(spume PRIVATE spume_core)
set_target_properties(spume PROPERTIES PREFIX ""
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# The list of exports draws the rest in from spume_core, and gives other compilers what they need to
# make an import library.
file(STRINGS src/include/spume.h declarations REGEX "^SPUME_API ")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/include/spume.h)
string(REGEX MATCHALL "spume_[a-z_0-9]+\\(" names "${declarations}")
string(REPLACE "(" "\n" names "${names}")
file(GENERATE OUTPUT spume.def CONTENT "LIBRARY spume.dll\nEXPORTS\n$<JOIN:${names},>")
target_sources(spume PRIVATE "${PROJECT_BINARY_DIR}/spume.def")
