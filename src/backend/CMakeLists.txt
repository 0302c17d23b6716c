target_sources(spume_core PRIVATE calibration.c grid.c scenery.c tables.c tuning.c)
