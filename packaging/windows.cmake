# A zip with the program at its top, which runs wherever it is unpacked.
include(CMakePackageConfigHelpers)

install(TARGETS spume EXPORT spume RUNTIME DESTINATION . ARCHIVE DESTINATION lib
        INCLUDES DESTINATION include)
install(FILES ../src/include/spume.h DESTINATION include)
install(FILES "${PROJECT_BINARY_DIR}/spume.def" DESTINATION lib)

write_basic_package_version_file(spume-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT spume NAMESPACE spume:: FILE spume-targets.cmake DESTINATION lib/cmake/spume)
install(FILES spume-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/spume-config-version.cmake"
        DESTINATION lib/cmake/spume)

if(SPUME_PROGRAM)
  install(TARGETS spume_program DESTINATION .)
endif()
install(FILES ../README.md "${SPUME_DEPENDENCIES}/bin/libcsv.dll" DESTINATION .)
install(DIRECTORY ../docs ../examples "${SPUME_DEPENDENCIES}/licences" DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_SYSTEM_NAME windows-x64)
set(CPACK_STRIP_FILES ON)
include(CPack)
