lightbake_add_benchmarks(lighting lightbake::engine)
