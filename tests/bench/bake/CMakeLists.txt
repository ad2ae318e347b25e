lightbake_add_benchmarks(bake lightbake::bake)
