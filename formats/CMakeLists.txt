find_package(nlohmann_json 3.11 REQUIRED)
lightbake_find_utfcpp()
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET GLOBAL polyclipping)

lightbake_add_library(formats)
# The first two are headers only, so a game needs neither.
target_link_libraries(lightbake_formats PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
    $<BUILD_INTERFACE:${utfcpp}> PkgConfig::polyclipping pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
