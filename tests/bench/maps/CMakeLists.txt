lightbake_add_benchmarks(maps lightbake::render)
target_compile_definitions(bench_maps PRIVATE LIGHTBAKE_CASTLE="${PROJECT_SOURCE_DIR}/levels/castle")
