lightbake_add_tests(runtime DISPLAY LIBRARIES lightbake::runtime)
add_dependencies(test_runtime lightbake)
