if(SPUME_PYTHON_PACKAGE AND SPUME_PROGRAM)
  add_test(NAME test_python WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
           COMMAND "${SPUME_PYTHON}" -B -m pytest -q -p no:cacheprovider -m "not slow")
  set_tests_properties(test_python PROPERTIES LABELS gl ENVIRONMENT
                       "PYTHONPATH=${PROJECT_BINARY_DIR}/python;SPUME=$<TARGET_FILE:spume_program>")
endif()
