lightbake_add_benchmarks(image lightbake::render)
