# The files that a run writes. This is part of the program and not of the library.
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

add_library(spume_output STATIC
  earlier.c folder.c frame.c json.c picture.c probes.c recorder.c series.c stamp.c summary.c
  video.c vtk.c ../base/system_program_linux.c)
target_link_libraries(spume_output PUBLIC spume_core PkgConfig::CJSON PRIVATE PkgConfig::STB)
