find_package(nlohmann_json 3.11 REQUIRED)

lightbake_add_library(check)
target_compile_definitions(lightbake_check PRIVATE LIGHTBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightbake_check PUBLIC lightbake::render
    PRIVATE lightbake::authoring lightbake::bake lightbake::maps nlohmann_json::nlohmann_json)
