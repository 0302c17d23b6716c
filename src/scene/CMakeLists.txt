target_sources(spume_core PRIVATE motion.c scene.c series.c space.c spline.c walls.c wave.c)
