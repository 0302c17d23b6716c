find_package(ZLIB REQUIRED)
target_sources(spume_core PRIVATE archive.c contents.c format_1.c inspect.c restore.c save.c)
target_link_libraries(spume_core PUBLIC ZLIB::ZLIB)
