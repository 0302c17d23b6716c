target_sources(spume_core PRIVATE import.c obj.c ply.c ply_header.c polygon.c reading.c stl.c words.c)
add_subdirectory(gltf)
