find_package(ZLIB REQUIRED)

lightbake_add_library(bake)
target_link_libraries(lightbake_bake PUBLIC lightbake::render PRIVATE ZLIB::ZLIB)
