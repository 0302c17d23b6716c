# Everything in the library, with its internal symbols, for the libraries and the tests to link.
# Each folder adds its own sources.
add_library(spume_core STATIC)
target_include_directories(spume_core PUBLIC . include)
target_compile_definitions(spume_core PRIVATE SPUME_BUILDING)
target_link_libraries(spume_core PUBLIC m)

spume_embed(spume_core embedded_scenes "${PROJECT_SOURCE_DIR}/scenes" *.yaml)
spume_embed(spume_core embedded_shaders "${PROJECT_SOURCE_DIR}/shaders" *.*
            "${CMAKE_CURRENT_SOURCE_DIR}" physics/*.h
            "${CMAKE_CURRENT_SOURCE_DIR}" model/control.h
            "${CMAKE_CURRENT_SOURCE_DIR}" model/layout.h
            "${CMAKE_CURRENT_SOURCE_DIR}" model/skin.h)

add_subdirectory(base)

add_subdirectory(gl)

add_subdirectory(scene)

add_subdirectory(model)
add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(reference)
add_subdirectory(solver)
add_subdirectory(sim)
add_subdirectory(verify)

add_subdirectory(render)
