find_package(OpenMP REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
find_library(CSV_LIBRARY csv REQUIRED)

target_sources(
  spume_core
  PRIVATE node.c node_parse.c node_write.c description.c setting.c
          resolve.c reader.c values.c keys.c lists.c part.c spacing.c review.c fingerprint.c
          shape.c surface.c motion.c table.c
          mesh.c mesh_import.c mesh_ply.c mesh_repair.c mesh_section.c mesh_tree.c mesh_sign.c
          mesh_bake.c mesh_part.c numbering.c
          walls.c lattice.c lattice_fit.c sampling.c)
target_link_libraries(spume_core PUBLIC PkgConfig::YAML PkgConfig::ASSIMP ZLIB::ZLIB "${CSV_LIBRARY}"
                                        OpenMP::OpenMP_C)
