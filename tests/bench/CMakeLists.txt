find_package(benchmark REQUIRED)
find_package(nlohmann_json REQUIRED)

# One program of the benchmarks in a folder. They read the scene in the folder that LIGHTBAKE_SCENE names.
function(lightbake_add_benchmarks name)
    lightbake_add_program(bench_${name})
    target_link_libraries(bench_${name} PRIVATE benchmark::benchmark_main ${ARGN})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
