# spume_embed(TARGET NAME ROOT PATTERN [ROOT PATTERN ...]) compiles the matching files into TARGET
# as `const EmbeddedFile NAME[]`, each under its path from its ROOT. Run as a script, this file
# writes that C source.

if(CMAKE_SCRIPT_MODE_FILE)
  include("${MANIFEST}")
  set(arrays "")
  set(table "")
  set(index 0)
  foreach(path file IN ZIP_LISTS paths files)
    file(READ "${file}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(APPEND arrays "static const unsigned char file_${index}[] = {${bytes}0};\n")
    cmake_path(GET path STEM stem)
    string(APPEND table "    {\"${path}\", (const char *)file_${index}, \"${stem}\", "
           "sizeof file_${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"base/embedded.h\"\n${arrays}"
       "const EmbeddedFile ${NAME}[] = {\n${table}    {0, 0, 0}};\n")
  return()
endif()

function(spume_embed target name)
  set(paths "")
  set(files "")
  while(ARGN)
    list(POP_FRONT ARGN root pattern)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS RELATIVE "${root}" "${root}/${pattern}")
    list(APPEND paths ${found})
    list(TRANSFORM found PREPEND "${root}/")
    list(APPEND files ${found})
  endwhile()
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  file(GENERATE OUTPUT "${stem}.cmake"
       CONTENT "set(paths [[${paths}]])\nset(files [[${files}]])\n")
  add_custom_command(
    OUTPUT "${stem}.c"
    COMMAND "${CMAKE_COMMAND}" "-DMANIFEST=${stem}.cmake" "-DOUTPUT=${stem}.c" "-DNAME=${name}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${stem}.cmake" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
