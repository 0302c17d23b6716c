pkg_check_modules(STB REQUIRED IMPORTED_TARGET GLOBAL stb)
target_sources(
  spume_core
  PRIVATE earlier.c folder.c frame.c frame_list.c json.c picture.c ply.c probes.c series.c
          stamp.c summary.c table.c vtk.c vtk_read.c)
target_link_libraries(spume_core PUBLIC PkgConfig::STB)
