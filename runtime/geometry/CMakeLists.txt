find_package(hwy REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(polyclipping REQUIRED IMPORTED_TARGET GLOBAL polyclipping)

lightbake_add_library(geometry)
target_link_libraries(lightbake_geometry PUBLIC lightbake::level PRIVATE hwy::hwy PkgConfig::polyclipping)
