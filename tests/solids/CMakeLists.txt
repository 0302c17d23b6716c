spume_test(test_walls LIBRARIES harness scene_testing)
spume_test(test_live_changes LABELS quick LIBRARIES harness)
spume_test(test_holding LABELS quick LIBRARIES harness)
foreach(test test_flows test_slow_water test_riding test_closed_spaces test_probes test_many_solids
        test_channels test_joints)
  spume_test(${test} LIBRARIES harness)
endforeach()

foreach(test test_walls test_flows test_riding test_closed_spaces test_probes test_channels
        test_joints)
  add_test(NAME ${test}_3d COMMAND ${test} 3d)
  set_tests_properties(${test}_3d PROPERTIES LABELS "long;thorough")
endforeach()

foreach(test test_slow_water test_riding test_closed_spaces test_probes test_live_changes
        test_many_solids test_holding test_channels test_joints)
  add_test(NAME ${test}_on_gpu COMMAND ${test} gpu)
  set_tests_properties(${test}_on_gpu PROPERTIES LABELS "gl;long;thorough")
endforeach()
