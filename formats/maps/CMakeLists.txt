find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET GLOBAL polyclipping)

lightbake_add_library(maps)
target_link_libraries(lightbake_maps PUBLIC lightbake::level
    PRIVATE PkgConfig::polyclipping pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
