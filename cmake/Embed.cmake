# embed_files(TARGET NAME FILE...) compiles files into TARGET as `const EmbeddedFile NAME[]`, which
# src/base/embedded.h describes. The build runs this same file as a script to write the table.
if(NOT CMAKE_SCRIPT_MODE_FILE)
  function(embed_files target name)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.c)
    add_custom_command(
      OUTPUT ${output}
      COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DOUTPUT=${output} "-DFILES=${ARGN}"
              -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
      COMMENT "Embedding ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${output})
  endfunction()
  return()
endif()

set(table "#include \"base/embedded.h\"\n\nconst EmbeddedFile ${NAME}[] = {\n")
foreach(path ${FILES})
  get_filename_component(file_name ${path} NAME)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  file(SIZE ${path} size)
  string(APPEND table "    {\"${file_name}\", \"${escaped}\", ${size}},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}    {0, 0, 0},\n};\n")
