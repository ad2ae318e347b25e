find_package(PkgConfig REQUIRED)
pkg_check_modules(encoders REQUIRED IMPORTED_TARGET libwebp stb)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

lightbake_add_tests(maps LIBRARIES lightbake::authoring lightbake::maps lightbake::render hwy::hwy PkgConfig::encoders PNG::PNG
    pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
add_dependencies(test_maps lightbake)
