target_sources(
  spume_core
  PRIVATE backend.c buffers.c dispatch.c programs.c queue.c room.c transfer.c)
