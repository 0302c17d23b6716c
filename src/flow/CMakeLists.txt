target_sources(spume_core PRIVATE emitters.c insertion.c probes.c samples.c tallies.c watch.c)
