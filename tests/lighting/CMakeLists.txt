find_package(Threads REQUIRED)
lightbake_add_tests(lighting LIBRARIES lightbake::engine hwy::hwy Threads::Threads)
