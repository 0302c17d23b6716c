target_sources(spume_core PRIVATE accurate.c common.c dfsph.c pcisph.c runner.c wcsph.c)
