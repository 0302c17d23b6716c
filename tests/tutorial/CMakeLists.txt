if(SPUME_PROGRAM)
  spume_python_test(test_tutorial LABELS gl long thorough)
endif()
