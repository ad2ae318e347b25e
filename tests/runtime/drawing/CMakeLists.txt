lightbake_add_tests(runtime DISPLAY LIBRARIES lightbake::runtime lightbake::render)
add_dependencies(test_runtime lightbake)
