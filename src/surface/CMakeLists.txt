target_sources(spume_core PRIVATE bins.c blobs.c cubes.c fair.c field.c net.c pressure.c remesh.c
               surface.c vertex.c vessel.c)
