pkg_check_modules(GLFW REQUIRED IMPORTED_TARGET GLOBAL glfw3>=3.3)

# The program adds offload.c and program.c itself.
target_sources(spume_core PRIVATE claim.c file.c folder.c headless.c native.c path.c system.c text.c)
target_link_libraries(spume_core PUBLIC PkgConfig::GLFW opengl32 shlwapi winmm)
# See text.c.
target_link_options(spume_core PUBLIC LINKER:--wrap=localeconv,--undefined=__wrap_localeconv)
