lightbake_add_benchmarks(formats lightbake::lsp)
