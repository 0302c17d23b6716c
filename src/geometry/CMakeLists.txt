find_package(OpenMP REQUIRED COMPONENTS C)
target_sources(
  spume_core
  PRIVATE bounds_tree.c mesh.c mesh_bake.c mesh_buried.c mesh_repair.c mesh_section.c mesh_sign.c
          mesh_tree.c numbering.c shape.c surface.c)
target_link_libraries(spume_core PUBLIC OpenMP::OpenMP_C)
