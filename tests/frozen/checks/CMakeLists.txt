lightbake_add_tests(frozen LIBRARIES lightbake::render PNG::PNG)
add_dependencies(test_frozen lightbake)
