if(SPUME_PROGRAM)
  spume_python_test(test_cli_usage LABELS quick)
  spume_python_test(test_cli_output LABELS quick)
  spume_python_test(test_cli_resume LABELS gl quick)
  spume_python_test(test_cli_reports LABELS gl quick)
  spume_python_test(test_cli_pictures LABELS gl quick)

  # The thread that writes frames.
  add_test(NAME test_cli_writer
           COMMAND "${SPUME_PYTHON}" -B test_cli_output.py Files.test_probes_and_solids Folder
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(test_cli_writer PROPERTIES LABELS "threads;long"
                       ENVIRONMENT "SPUME=${SPUME_UNDER_TEST}")
endif()
