find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_sources(
  spume_core
  PRIVATE burial.c camera_keys.c fingerprint.c keys.c lists.c mesh_part.c motion_keys.c part.c reader.c resolve.c
          review.c spacing.c start.c table.c table_angles.c table_cells.c values.c)
target_link_libraries(spume_core PUBLIC ZLIB::ZLIB "${CSV_LIBRARY}")
