lightbake_add_tool_library(check)
target_compile_definitions(lightbake_check PRIVATE LIGHTBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightbake_check PUBLIC lightbake::formats lightbake::lighting lightbake::render PRIVATE lightbake::bake)
