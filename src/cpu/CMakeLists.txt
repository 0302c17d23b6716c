find_package(OpenMP REQUIRED COMPONENTS C)
target_sources(spume_core PRIVATE backend.c crew.c threads.c)
target_link_libraries(spume_core PUBLIC OpenMP::OpenMP_C)

# The vector code is compiled once for each instruction set, and chosen at run time.
function(spume_cpu_variant name lanes)
  add_library(spume_cpu_${name} OBJECT passes.c search.c sort.c)
  target_include_directories(spume_cpu_${name} PRIVATE .. ../include)
  target_compile_definitions(spume_cpu_${name} PRIVATE LANES=${lanes})
  target_compile_options(spume_cpu_${name} PRIVATE -fno-math-errno -fno-trapping-math
                         -fno-strict-aliasing -ffp-contract=fast ${ARGN})
  target_sources(spume_core PRIVATE $<TARGET_OBJECTS:spume_cpu_${name}>)
endfunction()

spume_cpu_variant(portable 4)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  spume_cpu_variant(avx2 8 -mavx2 -mfma -mpopcnt)
  spume_cpu_variant(avx512 16 -mavx512f -mavx512dq -mavx512vl -mfma -mpopcnt)
  target_compile_definitions(spume_core PRIVATE SPUME_AVX)
endif()
