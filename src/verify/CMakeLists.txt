target_sources(spume_core PRIVATE controls.c findings.c matching.c verify.c witness.c)
