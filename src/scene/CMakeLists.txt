target_sources(spume_core PRIVATE motion.c scene.c walls.c)
