find_package(hwy REQUIRED)

lightbake_add_library(bounce)
target_link_libraries(lightbake_bounce PUBLIC lightbake::lighting PRIVATE hwy::hwy)
