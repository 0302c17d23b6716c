target_sources(spume_core PRIVATE backend.c control.c density.c forces.c grid.c images.c integrate.c
               loads.c pressure.c shapes.c stress.c tension.c tools.c viscosity.c walls.c zones.c)
