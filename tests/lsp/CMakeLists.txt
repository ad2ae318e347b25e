lightbake_add_tests(lsp LIBRARIES lightbake::authoring lightbake::lsp nlohmann_json::nlohmann_json)
add_dependencies(test_lsp lightbake)
