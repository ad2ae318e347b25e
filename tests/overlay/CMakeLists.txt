lightbake_add_tests(overlay LIBRARIES lightbake::overlay)
