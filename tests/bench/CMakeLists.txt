# Keeps bench/compare in step with the command line and its JSON. No timing is judged.
add_test(NAME bench_compare
         COMMAND "${SPUME_PYTHON}" "${PROJECT_SOURCE_DIR}/bench/compare" --quick --threads 1
                 --build "${PROJECT_BINARY_DIR}" schemes solvers scaling variants busy piles output
                 errors surface passes $<$<BOOL:${SPUME_PYTHON_PACKAGE}>:python>
         COMMAND_EXPAND_LISTS)
