# A .deb and a .tar.gz. No installed file names its prefix, so an install can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS spume spume_static EXPORT spume INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES ../src/include/spume.h TYPE INCLUDE)

set(config "${CMAKE_INSTALL_LIBDIR}/cmake/spume")
write_basic_package_version_file(spume-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT spume NAMESPACE spume:: FILE spume-targets.cmake DESTINATION "${config}")
install(FILES spume-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/spume-config-version.cmake"
        DESTINATION "${config}")

file(RELATIVE_PATH include_from_lib "${CMAKE_INSTALL_FULL_LIBDIR}"
     "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN SPUME_SYSTEM_LIBRARIES " -l" private_libraries)
configure_file(spume.pc.in spume.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/spume.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

if(SPUME_PROGRAM)
  install(TARGETS spume_program)
  install(PROGRAMS ../bench/gpu-report TYPE BIN RENAME spume-gpu-report)
  install(PROGRAMS ../blender/spume-blender TYPE BIN)
  install(FILES spume.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES completion.bash RENAME spume
          DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions")
endif()
install(FILES ../README.md TYPE DOC OPTIONAL)
install(DIRECTORY ../docs ../examples TYPE DOC USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Spume project")
set(CPACK_PACKAGE_DESCRIPTION "Simulates and draws liquids, as a program and as a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1-mesa-dri") # loaded at run time, if at all
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ffmpeg, blender, python3-numpy")
include(CPack)
