target_sources(spume_core PRIVATE error.c file.c suggest.c system_simd.c text.c version.c)
add_subdirectory(system_${SPUME_SYSTEM})
