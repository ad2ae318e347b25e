lightbake_add_tests(frozen LIBRARIES lightbake::image lightbake::engine PNG::PNG)
add_dependencies(test_frozen lightbake)
