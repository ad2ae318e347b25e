lightbake_add_tests(live LIBRARIES lightbake::live)
