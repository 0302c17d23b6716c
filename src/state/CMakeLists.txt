target_sources(spume_core PRIVATE describe.c device.c fullness.c particles.c points.c state.c zones.c)
