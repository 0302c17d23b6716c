target_sources(spume_core PRIVATE model.c settings.c speeds.c)
