target_sources(spume_core PRIVATE motion.c scene.c spline.c walls.c)
