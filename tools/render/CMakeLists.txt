find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)  # A static TBB links it, and does not look for it.

lightbake_add_library(render)
target_link_libraries(lightbake_render PUBLIC lightbake::image lightbake::engine PRIVATE lightbake::maps hwy::hwy TBB::tbb)
