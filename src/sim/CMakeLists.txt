target_sources(
  spume_core
  PRIVATE advance.c boundary.c change.c checkpoint.c coupling.c detail.c device.c emitters.c fill.c
          insertion.c inspect.c liquid.c mirror.c particles.c points.c probes.c read.c samples.c
          seepage.c settings.c settling.c sim.c solids.c speeds.c stepping.c world.c)
