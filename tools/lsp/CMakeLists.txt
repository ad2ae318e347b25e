find_package(JPEG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

lightbake_add_library(lsp)
target_compile_definitions(lightbake_lsp PRIVATE LIGHTBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightbake_lsp PUBLIC lightbake::check
    PRIVATE lightbake::authoring lightbake::preview JPEG::JPEG nlohmann_json::nlohmann_json)
