find_package(hwy REQUIRED)

lightbake_add_library(lighting)
target_link_libraries(lightbake_lighting PUBLIC lightbake::geometry PRIVATE hwy::hwy)
