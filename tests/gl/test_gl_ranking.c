#include "base/sized.h"
#include "gl/ranking.h"
#include "harness/expect.h"

static void drivers_names_give_their_kind(void **state) {
    (void)state;
    static const char *const names[][10] = {
        [SPUME_GL_SOFTWARE] = {"llvmpipe (LLVM 15.0.6, 256 bits)", "softpipe",
                               "zink (llvmpipe (LLVM 15.0.6, 256 bits))",
                               "D3D12 (Microsoft Basic Render Driver)"},
        [SPUME_GL_OTHER] = {"NV137", "virgl", "SVGA3D; build: RELEASE;  LLVM;", ""},
        [SPUME_GL_INTEGRATED] = {"Mesa Intel(R) UHD Graphics 630 (CFL GT2)",
                                 "Mesa Intel(R) Arc(tm) Graphics (MTL)",
                                 "AMD Radeon Graphics (renoir, LLVM 15.0.6, DRM 3.49, 6.1.0)",
                                 "AMD RENOIR (DRM 3.41.0, 5.13.0, LLVM 12.0.0)",
                                 "AMD Radeon RX Vega 10 Graphics (radeonsi, raven, LLVM 17.0.6)",
                                 "AMD Radeon 780M (radeonsi, gfx1103_r1, LLVM 17.0.6)",
                                 "AMD Radeon Graphics (radeonsi, gfx1150, LLVM 19.1.7)",
                                 "D3D12 (AMD Radeon(TM) Graphics)",
                                 "NVIDIA Tegra Orin (nvgpu)/integrated"},
        [SPUME_GL_DISCRETE] = {"NVIDIA GeForce RTX 3060 Laptop GPU/PCIe/SSE2", "Tesla T4/PCIe/SSE2",
                               "Quadro P2000/PCIe/SSE2", "NVIDIA H100 80GB HBM3/PCIe/SSE2",
                               "AMD Radeon RX 6700 XT (navi22, LLVM 15.0.6, DRM 3.49, 6.1.0)",
                               "AMD Radeon Graphics (radeonsi, gfx1201, LLVM 19.1.7)",
                               "Mesa Intel(R) Arc(tm) A770 Graphics (DG2)",
                               "Mesa Intel(R) Arc(tm) B580 Graphics (BMG G21)"},
    };
    for (size_t kind = 0; kind < COUNT_OF(names); kind++)
        for (const char *const *name = names[kind]; *name; name++)
            if (ranking_kind(*name) != kind)
                fail_msg("'%s' is of kind %d, not %zu", *name, (int)ranking_kind(*name), kind);
}

/* Integrated graphics may report all of the machine's memory. */
static void kind_counts_before_memory(void **state) {
    (void)state;
    const spume_gl_info *const rising[] = {
        &(spume_gl_info){.kind = SPUME_GL_SOFTWARE, .memory_bytes = 64},
        &(spume_gl_info){.kind = SPUME_GL_OTHER, .memory_bytes = 4},
        &(spume_gl_info){.kind = SPUME_GL_INTEGRATED, .memory_bytes = 32},
        &(spume_gl_info){.kind = SPUME_GL_DISCRETE},
        &(spume_gl_info){.kind = SPUME_GL_DISCRETE, .memory_bytes = 4},
        &(spume_gl_info){.kind = SPUME_GL_DISCRETE, .memory_bytes = 8}};
    for (size_t a = 0; a < COUNT_OF(rising); a++)
        for (size_t b = 0; b < COUNT_OF(rising); b++)
            assert_int_equal(ranking_is_faster(rising[a], rising[b]), a > b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(drivers_names_give_their_kind),
        cmocka_unit_test(kind_counts_before_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
