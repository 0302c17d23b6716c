target_sources(spume_core PRIVATE api.c camera.c canvas.c color.c frame.c host_scene.c picture.c
               renderer.c solids.c surface.c)

# Only its headers are used.
find_path(CGLM_INCLUDE_DIR cglm/cglm.h REQUIRED)
target_include_directories(spume_core SYSTEM PRIVATE "${CGLM_INCLUDE_DIR}")
