pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET GLOBAL draco)
target_sources(spume_core PRIVATE accessor.c buffer.c document.c draco.cpp nodes.c primitive.c)
target_link_libraries(spume_core PUBLIC PkgConfig::CJSON PkgConfig::DRACO)
# Draco's headers include <iostream> for their logging, and that would add a global to the library.
set_source_files_properties(draco.cpp TARGET_DIRECTORY spume_core
                            PROPERTIES COMPILE_DEFINITIONS _GLIBCXX_IOSTREAM)
