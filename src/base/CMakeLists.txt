find_package(Threads REQUIRED)

target_sources(
  spume_core
  PRIVATE error.c file.c suggest.c system_cgroup_linux.c system_folder_linux.c system_library.c
          system_linux.c system_path.c system_text_linux.c text.c version.c)
target_link_libraries(spume_core PUBLIC Threads::Threads)
