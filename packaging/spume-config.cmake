# Gives spume::spume, the shared library, and spume::static.
include("${CMAKE_CURRENT_LIST_DIR}/spume-targets.cmake")
