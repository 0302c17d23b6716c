target_sources(spume_core PRIVATE claim.c frame_writer.c play.c record.c scene_copy.c
               solid_frames.c still.c surfaces.c)
