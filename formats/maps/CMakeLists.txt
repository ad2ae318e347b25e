find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

lightbake_add_library(maps)
target_link_libraries(lightbake_maps PUBLIC lightbake::level
    PRIVATE lightbake::external::polyclipping pugixml::pugixml ZLIB::ZLIB lightbake::external::zstd)
