target_sources(spume_core PRIVATE basin.c lattice.c lattice_fit.c resample.c sampling.c trim.c volume.c)
