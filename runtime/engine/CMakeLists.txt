find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

lightbake_add_library(engine)
target_link_libraries(lightbake_engine PUBLIC lightbake::formats lightbake::bounce
    PRIVATE PkgConfig::libdeflate Threads::Threads)
