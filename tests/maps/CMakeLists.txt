find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

lightbake_add_tests(maps LIBRARIES lightbake::authoring lightbake::maps lightbake::render hwy::hwy
    test_stb lightbake::external::webp PNG::PNG
    pugixml::pugixml ZLIB::ZLIB lightbake::external::zstd)
add_dependencies(test_maps lightbake)
