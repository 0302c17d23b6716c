add_library(scene_testing STATIC scenes.c meshes.c mesh_checks.c)
target_include_directories(scene_testing PUBLIC . ..)
target_link_libraries(scene_testing PUBLIC spume_core PkgConfig::CMOCKA)

foreach(test scene_reader sampling motion bodies contact meshes mesh_formats mesh_gltf mesh_parts
        resample volume)
  spume_test(test_${test} LABELS quick LIBRARIES scene_testing)
endforeach()
spume_test(test_fitting LABELS quick LIBRARIES scene_testing harness)
target_link_options(test_contact PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
