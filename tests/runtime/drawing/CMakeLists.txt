lightbake_add_tests(runtime DISPLAY LIBRARIES lightbake::runtime lightbake::lighting)
add_dependencies(test_runtime lightbake)
