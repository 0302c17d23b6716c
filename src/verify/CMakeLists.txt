target_sources(spume_core PRIVATE controls.c extremes.c findings.c laying.c matching.c parts.c rig.c
               surfaces.c trajectory.c verify.c witness.c)
