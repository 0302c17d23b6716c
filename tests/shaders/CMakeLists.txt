add_executable(dump_shaders dump_shaders.c)
target_link_libraries(dump_shaders PRIVATE harness fake_host)
target_include_directories(dump_shaders PRIVATE ..)
spume_python_test(test_shaders LABELS long gl shaders
                  ENVIRONMENT "DUMP_SHADERS=$<TARGET_FILE:dump_shaders>")
