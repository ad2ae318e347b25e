#include <cstdint>
#include <cstdlib>

#include "fuzz/entries/entries.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const auto entry = lightbake::fuzz::entries().at(std::getenv("LIGHTBAKE_FUZZ_ENTRY"));
    entry({reinterpret_cast<const char*>(bytes), size});
    return 0;
}
