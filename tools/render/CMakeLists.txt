find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

lightbake_add_library(render)
target_link_libraries(lightbake_render PUBLIC lightbake::image lightbake::engine PRIVATE lightbake::maps hwy::hwy TBB::tbb)
