target_sources(spume_core PRIVATE grid.c lattice.c tables.c tuning.c)
