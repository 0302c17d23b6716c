target_sources(spume_core PRIVATE coupling.c loads.c seepage.c)
