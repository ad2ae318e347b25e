#include "checksum.hpp"

#include <lightbake/hash.hpp>

namespace lightbake {
namespace {

constexpr std::string_view checksumStart = ",\n  \"checksum\": \"";

}  // namespace

std::string withChecksum(std::string text) {
    const std::string checksum = hashToText(Hash().addBytes(text).value());
    return text.append(checksumStart).append(checksum).append("\"\n}\n");
}

bool matchesItsChecksum(std::string text) {
    std::erase(text, '\r');  // Git may have changed its line ends.
    return text == withChecksum(text.substr(0, text.rfind(checksumStart)));
}

}  // namespace lightbake
