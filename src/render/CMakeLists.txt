target_sources(spume_core PRIVATE api.c camera.c canvas.c color.c frame.c host_scene.c legend.c
               picture.c renderer.c solids.c surface.c)

# Only their headers are used.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
find_path(STB_TRUETYPE_DIR stb_truetype.h PATH_SUFFIXES stb REQUIRED)
target_include_directories(spume_core SYSTEM PRIVATE "${CGLM_INCLUDE_DIR}")
set_source_files_properties(legend.c TARGET_DIRECTORY spume_core PROPERTIES COMPILE_OPTIONS
                            "-isystem;${STB_TRUETYPE_DIR}")
