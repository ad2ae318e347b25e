find_package(ZLIB REQUIRED)

add_library(fuzz_entries STATIC)
lightbake_add_sources(fuzz_entries)
target_include_directories(fuzz_entries PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz_entries PRIVATE lightbake::lsp lightbake::render ZLIB::ZLIB)
