add_library(physics_flow STATIC flow.c)
target_include_directories(physics_flow PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(physics_flow PRIVATE spume_core PkgConfig::CMOCKA)

spume_test(test_still_water LIBRARIES physics_flow)
spume_test(test_dam_break LIBRARIES physics_flow)
spume_test(test_viscosity LIBRARIES physics_flow)
spume_test(test_drops LIBRARIES physics_flow)
spume_test(test_physics_on_gpu LABELS gl LIBRARIES physics_flow)
