lightbake_add_program(frozen_program)
target_link_libraries(frozen_program PRIVATE lightbake::runtime)
# A save from an earlier run would be refused if this build writes another.
add_test(NAME frozen.program COMMAND sh -c "rm -f save.json && exec xvfb-run -a \"$@\" save.json" sh
    ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:frozen_program> ${CMAKE_CURRENT_SOURCE_DIR}/../files)
