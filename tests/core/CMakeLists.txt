add_compile_definitions(DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

spume_test(test_neighbours LABELS quick gl LIBRARIES harness)
spume_test(test_verify_cpu LABELS quick SOURCES verified.c LIBRARIES harness)
spume_test(test_verify_gpu LABELS gl long thorough SOURCES verified.c LIBRARIES harness)
spume_test(test_verify_faults LABELS gl long thorough SOURCES ../gl/patch.c LIBRARIES harness)
spume_test(test_verify_large LABELS long gl LIBRARIES harness)
spume_test(test_repeatable LABELS gl LIBRARIES harness)
spume_test(test_gpu_limits LABELS gl LIBRARIES harness)
spume_test(test_solves LABELS gl LIBRARIES harness)
spume_test(test_changes LABELS quick gl LIBRARIES harness)
spume_test(test_adaptive LIBRARIES harness)
spume_test(test_formats LABELS quick gl LIBRARIES harness)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  spume_test(test_no_allocation LIBRARIES harness)
  target_link_options(test_no_allocation PRIVATE
                      "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=system_allocate")
endif()
