target_sources(spume_core PRIVATE bodies.c bodies_mass.c contact_find.c contact_hull.c contact_solve.c)
