target_sources(
  spume_core
  PRIVATE advance.c engine.c failures.c fill.c host_work.c settling.c succession.c)
