# Clang with libc++, as on a Mac. The C++ libraries come from scripts/build-dependencies, and the C ones from the system.
# SFML 2.5 does not compile with libc++ 19.
set(CMAKE_C_COMPILER clang-16)
set(CMAKE_CXX_COMPILER clang++-16)
set(CMAKE_CXX_FLAGS_INIT -stdlib=libc++)
cmake_path(SET CMAKE_PREFIX_PATH NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/dependencies/libc++)
set(SFML_STATIC_LIBRARIES ON)
# A static SFML 2.5 finds the half of OpenGL that lacks GLX.
set(CMAKE_CXX_STANDARD_LIBRARIES -lGL)
