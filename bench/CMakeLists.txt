add_subdirectory(baselines)

add_executable(budget budget.c)
target_link_libraries(budget PRIVATE spume_core)
