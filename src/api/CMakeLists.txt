target_sources(
  spume_core
  PRIVATE change.c create.c detail.c inspect.c liquid.c mirror.c news.c read.c sim.c solids.c stepping.c
          storage.c)
