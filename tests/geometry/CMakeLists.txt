# Walls are easiest to write as a level has them, so these tests use the lighting library's conversion.
lightbake_add_tests(geometry LIBRARIES lightbake::lighting)
