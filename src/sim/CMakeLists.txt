target_sources(spume_core PRIVATE advance.c engine.c fill.c host_work.c settling.c succession.c)
