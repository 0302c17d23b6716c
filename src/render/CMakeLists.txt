target_sources(spume_core PRIVATE api.c camera.c canvas.c color.c frame.c host_scene.c picture.c
               renderer.c solids.c surface.c)
