target_sources(spume_core PRIVATE bodies.c contact_find.c contact_solve.c facets.c hull.c mass.c)
