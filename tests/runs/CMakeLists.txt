spume_test(test_runs_library LABELS quick LIBRARIES harness spume)
spume_test(test_runs_surface LABELS quick LIBRARIES harness spume)

if(SPUME_PROGRAM)
  spume_python_test(test_runs_commands LABELS gl quick
                    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
  spume_python_test(test_runs_blender LABELS long
                    ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endif()
