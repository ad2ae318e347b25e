find_package(JPEG REQUIRED)

lightbake_add_tests(image LIBRARIES lightbake::image hwy::hwy JPEG::JPEG PNG::PNG
    test_stb lightbake::external::webp)
add_dependencies(test_image lightbake)
