add_library(core_cases STATIC cases.c)
target_include_directories(core_cases PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_compile_definitions(core_cases PUBLIC DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(core_cases PUBLIC spume_core PkgConfig::CMOCKA)

spume_test(test_neighbours LABELS quick gl LIBRARIES core_cases)
spume_test(test_verify_cpu LABELS quick LIBRARIES core_cases)
spume_test(test_verify_gpu LABELS gl LIBRARIES core_cases)
spume_test(test_verify_large LABELS long gl LIBRARIES core_cases)
spume_test(test_repeatable LABELS gl LIBRARIES core_cases)
spume_test(test_solves LABELS gl LIBRARIES core_cases)
spume_test(test_changes LABELS quick gl LIBRARIES core_cases)
spume_test(test_adaptive LIBRARIES core_cases)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  spume_test(test_no_allocation LIBRARIES core_cases)
  target_link_options(test_no_allocation PRIVATE
                      "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=system_allocate")
endif()
