find_package(hwy REQUIRED)

lightbake_add_library(geometry)
target_link_libraries(lightbake_geometry PUBLIC lightbake::level PRIVATE hwy::hwy lightbake::external::polyclipping)
