lightbake_add_benchmarks(lighting lightbake::lighting)
