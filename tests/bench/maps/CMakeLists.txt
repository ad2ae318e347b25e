lightbake_add_benchmarks(maps lightbake::render lightbake::maps)
target_compile_definitions(bench_maps PRIVATE LIGHTBAKE_CASTLE="${PROJECT_SOURCE_DIR}/levels/castle")
