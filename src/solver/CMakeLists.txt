target_sources(spume_core PRIVATE common.c dfsph.c pcisph.c runner.c wcsph.c)
