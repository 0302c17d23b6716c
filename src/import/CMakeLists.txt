pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET GLOBAL assimp)
target_sources(spume_core PRIVATE import.c ply.c)
target_link_libraries(spume_core PUBLIC PkgConfig::ASSIMP)
