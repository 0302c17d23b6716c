target_sources(spume_core PRIVATE calibration.c grid.c tables.c tuning.c)
