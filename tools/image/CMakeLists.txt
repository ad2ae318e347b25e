find_package(hwy REQUIRED)
find_package(JPEG REQUIRED)
find_package(ZLIB REQUIRED)

lightbake_add_library(image)
target_link_libraries(lightbake_image PUBLIC lightbake::level PRIVATE lightbake::aseprite hwy::hwy JPEG::JPEG
    lightbake::external::isal lightbake::external::stb lightbake::external::webp ZLIB::ZLIB)
