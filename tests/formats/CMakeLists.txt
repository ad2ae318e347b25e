lightbake_add_tests(formats LIBRARIES lightbake::authoring lightbake::maps nlohmann_json::nlohmann_json)
add_dependencies(test_formats lightbake)
