lightbake_add_tests(frozen LIBRARIES lightbake::image lightbake::lighting PNG::PNG)
add_dependencies(test_frozen lightbake)
