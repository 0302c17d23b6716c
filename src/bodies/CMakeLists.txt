target_sources(
  spume_core
  PRIVATE bodies.c contact_find.c contact_newton.c contact_solve.c contact_sweep.c crowd.c
          envelope.c facets.c hull.c islands.c joint.c leading.c leeway.c mass.c)
