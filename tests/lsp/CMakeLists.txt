lightbake_add_tests(lsp
    LIBRARIES lightbake::authoring lightbake::image lightbake::lsp nlohmann_json::nlohmann_json PNG::PNG)
add_dependencies(test_lsp lightbake)
