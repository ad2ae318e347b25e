#include "allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

#ifndef _WIN32
// The linker marks where the program's code starts and ends.
extern "C" const char programStart asm("__executable_start");
extern "C" const char programEnd asm("etext");
#endif

namespace {

thread_local std::size_t allocationCount = 0;

}  // namespace

std::size_t lightbake::test::ownAllocations() {
    return allocationCount;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
#ifdef _WIN32
    ++allocationCount;  // The driver, as a DLL, has an operator of its own.
#else
    const auto* caller = static_cast<const char*>(__builtin_return_address(0));
    if (caller >= &programStart && caller < &programEnd) ++allocationCount;
#endif
    if (void* memory = std::malloc(std::max<std::size_t>(size, 1))) return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return std::malloc(std::max<std::size_t>(size, 1));
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
