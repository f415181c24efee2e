# fuzzer(NAME RUNS n [MAX_LEN bytes] [SEEDS glob...] [MADE file...] [FLAGS option...]) builds fuzz_NAME.c, with a test of
# n seeded runs. NAME.dict, if there is one, is its dictionary. The options go to NAME.flags as well, for the longer runs
# of `./dev fuzz SECONDS`.
function(fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNS;MAX_LEN" "SEEDS;MADE;FLAGS")
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE test_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${name})

  set(flags -timeout=60 -rss_limit_mb=2048 -artifact_prefix=${CMAKE_CURRENT_BINARY_DIR}/${name}-)
  if(arg_MAX_LEN)
    list(APPEND flags -max_len=${arg_MAX_LEN})
  endif()
  list(APPEND flags ${arg_FLAGS})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
    list(APPEND flags -dict=${CMAKE_CURRENT_SOURCE_DIR}/${name}.dict)
  endif()
  if(arg_SEEDS)
    file(GLOB seeds CONFIGURE_DEPENDS LIST_DIRECTORIES false ${arg_SEEDS})
  elseif(arg_MADE) # seeds that the build makes
    list(TRANSFORM arg_MADE PREPEND ${CMAKE_CURRENT_BINARY_DIR}/ OUTPUT_VARIABLE seeds)
    target_sources(fuzz_${name} PRIVATE ${seeds})
  endif()
  if(seeds)
    list(JOIN seeds "," seeds)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds "${seeds}")
    list(APPEND flags -seed_inputs=@${CMAKE_CURRENT_BINARY_DIR}/${name}.seeds)
  endif()
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${flags} -seed=1 -runs=${arg_RUNS})
  list(JOIN flags "\n" flags)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.flags "${flags}\n")
endfunction()

add_custom_target(fuzzers)
set(root ${PROJECT_SOURCE_DIR})

# The Atari 2600.
fuzzer(atari RUNS 60 MAX_LEN 256 SEEDS seeds/atari.bin)
fuzzer(comments RUNS 500 MAX_LEN 2048 SEEDS seeds/comments*)
fuzzer(input RUNS 1500 MAX_LEN 512 SEEDS seeds/input*)
fuzzer(listing RUNS 1000 MAX_LEN 8192 SEEDS seeds/listing*)

# The Amiga.
set(small ${CMAKE_CURRENT_SOURCE_DIR}/seeds/small)
set(cross_gcc m68k-linux-gnu-gcc -m68000 -O2 -g ${small}.c)
add_custom_command(OUTPUT small.exe COMMAND rastertime build ${small}.s -o small.exe DEPENDS ${small}.s)
add_custom_command(OUTPUT object.elf COMMAND ${cross_gcc} -c -o object.elf DEPENDS ${small}.c)
add_custom_command(OUTPUT linked.elf DEPENDS ${small}.c
                   COMMAND ${cross_gcc} -gdwarf-4 -nostdlib -static -Wl,-q,-N,-e,main,--no-warn-rwx-segments -o linked.elf)
fuzzer(asm68k RUNS 1500 MAX_LEN 2048 SEEDS ${small}.s ${root}/tests/guest/*.s ${root}/tests/pictures/*.s
                                           ${root}/kits/amiga-loop/*.[si] ${root}/runtime/*.s)
fuzzer(hunk RUNS 5000 MAX_LEN 4096 MADE small.exe)
fuzzer(disk RUNS 1000 MAX_LEN 512 FLAGS -len_control=0)
fuzzer(elf RUNS 3000 MAX_LEN 8192 MADE object.elf linked.elf)
# Compressed pictures serve as random bytes.
fuzzer(amiga RUNS 40 MAX_LEN 600 FLAGS -len_control=0 SEEDS ${root}/docs/images/*.png)
