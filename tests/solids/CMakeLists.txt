# Each runs in 2D, and as a long test in 3D.
foreach(test test_walls test_flows)
  spume_test(${test} SOURCES trial.c LIBRARIES scene_testing)

  add_executable(${test}_3d ${test}.c trial.c)
  target_compile_definitions(${test}_3d PRIVATE FULL_SIZE)
  target_link_libraries(${test}_3d PRIVATE scene_testing)
  add_test(NAME ${test}_3d COMMAND ${test}_3d)
  set_tests_properties(${test}_3d PROPERTIES LABELS long)
endforeach()

spume_test(test_slow_water SOURCES trial.c LIBRARIES scene_testing)
add_test(NAME test_slow_water_on_gpu COMMAND test_slow_water gpu)
set_tests_properties(test_slow_water_on_gpu PROPERTIES LABELS "gl;long;thorough")
