# Small programs that show what each design choice buys. bench/compare runs them.
find_package(OpenMP REQUIRED COMPONENTS C)

add_library(baseline_common STATIC cell_grid.c cloud.c harness.c)
target_link_libraries(baseline_common PUBLIC spume_core)

add_custom_target(baselines)
foreach(name search grid stencil layout integrators limits)
  add_executable(baseline_${name} ${name}.c)
  set_target_properties(baseline_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(baseline_${name} PRIVATE baseline_common)
  add_dependencies(baselines baseline_${name})
endforeach()

target_compile_options(baseline_limits PRIVATE -ffp-contract=fast)
target_link_libraries(baseline_limits PRIVATE OpenMP::OpenMP_C)

# Each fails unless its variants agree, which a few particles are enough to show.
if(SPUME_TESTS)
  foreach(name search grid stencil layout)
    add_test(NAME baseline_${name} COMMAND baseline_${name} 2000)
  endforeach()
  add_test(NAME baseline_integrators COMMAND baseline_integrators 36)
endif()
