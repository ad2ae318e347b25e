# Each folder is one target, made of every source file below it.

# The folders that spend their time on text and not on pixels, and their tests. They hold most of the templates, so
# they get less optimisation, which builds sooner.
set(LIGHTBAKE_TEXT_FOLDERS "(formats|authoring|check|cli|demo|diff|frozen|fuzz|live|lsp|maps|preview|viewer)")
set(LIGHTBAKE_TEXT_OPTIONS $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O2> CACHE STRING
    "Compiler options for the code that handles text")
mark_as_advanced(LIGHTBAKE_TEXT_OPTIONS)

function(lightbake_configure target)
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE folder)
    if(folder MATCHES "^(tools/|tests/)?${LIGHTBAKE_TEXT_FOLDERS}(/|$)")
        target_compile_options(${target} PRIVATE ${LIGHTBAKE_TEXT_OPTIONS})
    endif()
    target_compile_features(${target} PRIVATE cxx_std_20 INTERFACE cxx_std_17)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- /bigobj /Zc:__cplusplus)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
    else()
        # Fusing a multiply and an add behind our back would make a pixel depend on how its loop was compiled.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wold-style-cast
            -Wno-missing-field-initializers $<$<BOOL:${LIGHTBAKE_WERROR}>:-Werror>)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX)
    endif()
    # On Windows, GCC spills wide vectors to a stack that it has not aligned for them (GCC bug 54412).
    if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-Wa,-muse-unaligned-vector-move,-mbig-obj>)
    endif()
    # GCC takes the sources of a unity build for headers.
    if(CMAKE_UNITY_BUILD)
        target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
    endif()
    # GCC 12 reports overlaps that cannot happen inside std::string (GCC bug 105329).
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized)
    endif()
endfunction()

function(lightbake_add_sources target)
    set(sources ${ARGN})
    if(NOT sources)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    endif()
    target_sources(${target} PRIVATE ${sources})
    # Highway compiles a kernel file by including it once for each instruction set, so it must stand alone.
    list(FILTER sources INCLUDE REGEX "_kernels\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
        COMPILE_OPTIONS "${LIGHTBAKE_KERNEL_OPTIONS}")
    lightbake_configure(${target})
endfunction()

# A library with its public headers in include/ and the rest in src/. Only those who link it can include them.
function(lightbake_add_library name)
    add_library(lightbake_${name} STATIC)
    add_library(lightbake::${name} ALIAS lightbake_${name})
    lightbake_add_sources(lightbake_${name} ${ARGN})
    set_target_properties(lightbake_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON
        VISIBILITY_INLINES_HIDDEN ON)
    target_compile_options(lightbake_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    target_include_directories(lightbake_${name} PRIVATE src
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

function(lightbake_add_program target)
    add_executable(${target})
    lightbake_add_sources(${target})
    # The stack is as large as on other systems, and the program expands wildcards, which Windows' shells do not.
    if(MSVC)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/program.manifest)
        target_link_options(${target} PRIVATE /STACK:8388608 setargv.obj)
    elseif(MINGW)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/windows/program.rc)
        target_link_options(${target} PRIVATE LINKER:--stack,8388608 -l:CRT_glob.o)
    endif()
endfunction()

# Sets `utfcpp` to that library's target, which version 4 renamed.
macro(lightbake_find_utfcpp)
    find_package(utf8cpp REQUIRED)
    if(TARGET utf8cpp::utf8cpp)
        set(utfcpp utf8cpp::utf8cpp)
    else()
        set(utfcpp utf8cpp)
    endif()
endmacro()
