pkg_check_modules(YAML REQUIRED IMPORTED_TARGET GLOBAL yaml-0.1)
target_sources(spume_core PRIVATE description.c edit.c node.c node_parse.c node_write.c)
target_link_libraries(spume_core PUBLIC PkgConfig::YAML)
