#include "allocations.hpp"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t allocationCount = 0;

}  // namespace

std::size_t lightbake::test::ownAllocations() {
    return allocationCount;
}

#ifdef LIGHTBAKE_COUNTS_ALLOCATIONS
// The linker marks where the program's code starts and ends.
extern "C" const char programStart asm("__executable_start");
extern "C" const char programEnd asm("etext");

[[gnu::noinline]] void* operator new(std::size_t size) {
    const auto* caller = static_cast<const char*>(__builtin_return_address(0));
    if (caller >= &programStart && caller < &programEnd) ++allocationCount;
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
#endif
