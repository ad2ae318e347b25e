find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libisal libwebp stb)

lightbake_add_library(image)
target_link_libraries(lightbake_image PUBLIC lightbake::level PRIVATE hwy::hwy JPEG::JPEG PkgConfig::codecs ZLIB::ZLIB)
