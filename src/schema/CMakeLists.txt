find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_sources(
  spume_core
  PRIVATE body_keys.c burial.c camera_keys.c fill_part.c fingerprint.c fitting.c flow_keys.c keys.c
          lists.c mesh_part.c motion_keys.c outline.c part.c probe_keys.c reader.c resolve.c review.c
          seams.c spacing.c start.c values.c tables/angles.c tables/cells.c tables/series.c
          tables/table.c)
target_link_libraries(spume_core PUBLIC ZLIB::ZLIB "${CSV_LIBRARY}")
