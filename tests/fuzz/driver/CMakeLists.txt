lightbake_add_program(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_entries)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
