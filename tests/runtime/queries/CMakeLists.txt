lightbake_add_tests(runtime_queries LIBRARIES lightbake::runtime)
