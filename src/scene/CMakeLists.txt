target_sources(spume_core PRIVATE motion.c scene.c space.c spline.c walls.c)
