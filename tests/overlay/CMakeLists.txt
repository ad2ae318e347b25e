lightbake_add_tests(overlay LIBRARIES lightbake::overlay lightbake::preview hwy::hwy)
