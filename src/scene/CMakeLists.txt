find_package(ZLIB REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
find_library(CSV_LIBRARY csv REQUIRED)

target_sources(
  spume_core
  PRIVATE node.c node_parse.c node_write.c description.c setting.c
          resolve.c reader.c values.c keys.c lists.c part.c spacing.c review.c fingerprint.c
          shape.c surface.c motion.c table.c mesh_part.c
          walls.c lattice.c lattice_fit.c sampling.c)
target_link_libraries(spume_core PUBLIC PkgConfig::YAML ZLIB::ZLIB "${CSV_LIBRARY}")
