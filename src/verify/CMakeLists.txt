target_sources(spume_core PRIVATE findings.c matching.c verify.c witness.c)
