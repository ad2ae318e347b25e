find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

lightbake_add_tool_library(render)
target_link_libraries(lightbake_render PUBLIC lightbake::image lightbake::lighting PRIVATE lightbake::bounce hwy::hwy TBB::tbb)
