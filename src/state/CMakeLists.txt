target_sources(spume_core PRIVATE describe.c device.c particles.c points.c state.c)
