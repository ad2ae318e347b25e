find_package(ZLIB REQUIRED)

lightbake_add_tool_library(bake)
target_link_libraries(lightbake_bake PUBLIC lightbake::render PRIVATE lightbake::bounce ZLIB::ZLIB)
