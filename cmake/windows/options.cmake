# SPUME_DEPENDENCIES is where the project in dependencies/ was installed.
list(PREPEND CMAKE_FIND_ROOT_PATH "${SPUME_DEPENDENCIES}")
set(ENV{PKG_CONFIG_LIBDIR} "${SPUME_DEPENDENCIES}/lib/pkgconfig")
unset(ENV{PKG_CONFIG_PATH})
set(CMAKE_PREFIX_PATH /)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
include_directories(SYSTEM "${SPUME_DEPENDENCIES}/include")
link_directories("${SPUME_DEPENDENCIES}/lib")

# The compiler's runtimes and zlib are linked in, so that the zip needs no DLL of theirs.
set(CMAKE_FIND_LIBRARY_SUFFIXES .a .dll.a)
add_link_options(-static LINKER:--stack,8388608)

# Windows aligns the stack to 16 bytes, and GCC spills AVX registers as if it were to 32 (its bug
# 54412). The unaligned moves cost no more where the address is aligned.
add_compile_options(-Wa,-muse-unaligned-vector-move)
