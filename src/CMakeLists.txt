# Everything in the library, with its internal symbols, for the libraries and the tests to link.
# Each folder adds its own sources.
add_library(spume_core STATIC)
target_include_directories(spume_core PUBLIC . include)
target_compile_definitions(spume_core PRIVATE SPUME_BUILDING)
target_link_libraries(spume_core PUBLIC m)

spume_embed(spume_core embedded_scenes "${PROJECT_SOURCE_DIR}/scenes" *.yaml)
spume_embed(spume_core embedded_shaders "${PROJECT_SOURCE_DIR}/shaders" *.*
            "${CMAKE_CURRENT_SOURCE_DIR}" physics/*.h
            "${CMAKE_CURRENT_SOURCE_DIR}" backend/control.h
            "${CMAKE_CURRENT_SOURCE_DIR}" backend/layout.h
            "${CMAKE_CURRENT_SOURCE_DIR}" backend/skin.h)
find_path(SPUME_FONT_FOLDER OpenSans-Regular.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/open-sans open-sans TTF NO_CMAKE_FIND_ROOT_PATH REQUIRED)
spume_embed(spume_core embedded_legend_font "${SPUME_FONT_FOLDER}" OpenSans-Regular.ttf)

# From the bottom layer up, as in docs/architecture.md.
foreach(folder base
               backend gl geometry document
               import scene solver reference cpu gpu
               seed bodies surface
               schema
               model state coupling flow sim checkpoint api
               output verify render
               run)
  add_subdirectory(${folder})
endforeach()
