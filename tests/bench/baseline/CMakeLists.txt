# The programs to beat get every advantage that their compiler can give them.
find_package(PkgConfig REQUIRED)  # libvips can be found in no other way.
pkg_check_modules(vips REQUIRED IMPORTED_TARGET vips-cpp)
add_executable(vips_recipe vips_recipe.cpp)
target_compile_features(vips_recipe PRIVATE cxx_std_20)
target_compile_options(vips_recipe PRIVATE -O3 -march=native -ffast-math)
target_link_libraries(vips_recipe PRIVATE PkgConfig::vips nlohmann_json::nlohmann_json)

find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(OpenGL REQUIRED)
add_executable(sprite_recipe sprite_recipe.cpp)
target_compile_features(sprite_recipe PRIVATE cxx_std_20)
target_link_libraries(sprite_recipe PRIVATE sfml-graphics OpenGL::GL nlohmann_json::nlohmann_json)
