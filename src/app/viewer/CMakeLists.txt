add_subdirectory(session)

if(NOT SPUME_VIEWER)
  add_library(spume_viewer STATIC absent.c)
  target_link_libraries(spume_viewer PUBLIC spume_app)
  return()
endif()

pkg_check_modules(GLFW IMPORTED_TARGET glfw3>=3.3)
pkg_check_modules(IMGUI IMPORTED_TARGET imgui)
if(NOT GLFW_FOUND OR NOT IMGUI_FOUND)
  message(FATAL_ERROR "The viewer needs GLFW and Dear ImGui: run 'tools/install-packages viewer', "
                      "or configure with -DSPUME_VIEWER=OFF.")
endif()

add_library(spume_viewer STATIC
  backdrop.c frame.c framing.c input.c meter.c opening.c recording.c requests.c saving.c shelf.c
  view.c waiting.c window.c
  panel/controls.c panel/overlay.c panel/page_look.c panel/page_physics.c panel/page_save.c
  panel/page_state.c panel/panel.c panel/plot.c panel/strip.c panel/ui.cpp)
target_link_libraries(spume_viewer PUBLIC spume_session PRIVATE PkgConfig::GLFW PkgConfig::IMGUI)

spume_embed(spume_viewer embedded_fonts "${SPUME_FONT_FOLDER}" OpenSans-Regular.ttf
            "${SPUME_FONT_FOLDER}" OpenSans-Semi[Bb]old.ttf)
