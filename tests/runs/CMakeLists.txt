spume_test(test_runs_library LABELS quick LIBRARIES harness spume)
