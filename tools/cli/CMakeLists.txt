find_package(CLI11 REQUIRED)
find_package(spdlog REQUIRED)

lightbake_add_program(lightbake)
target_compile_definitions(lightbake PRIVATE LIGHTBAKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(lightbake PRIVATE CLI11::CLI11 spdlog::spdlog lightbake::authoring lightbake::bake
    lightbake::check lightbake::diff lightbake::lsp lightbake::preview)
