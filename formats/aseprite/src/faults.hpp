#pragma once

#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>
#include <string>

/// Each throws a `Failure` that names no file yet.
namespace lightbake::aseprite {

[[noreturn]] inline void failAsCutOff() {
    throw Failure(codes::badImage, {}, "this image is cut off: the file ends too early", "save or copy it again");
}

[[noreturn]] inline void failAsDamaged(const std::string& cause) {
    throw Failure(codes::badImage, {}, "this image is damaged: " + cause, "save or copy it again");
}

[[noreturn]] inline void failAsUnsupported(const std::string& cause) {
    throw Failure(codes::badImage, {}, "this Aseprite file cannot be drawn: " + cause, "export it as PNG");
}

[[noreturn]] inline void failAsTooLarge(const std::string& limit) {
    throw Failure(codes::limitExceeded, {}, "an Aseprite file may " + limit, "flatten it, or export it as PNG");
}

}  // namespace lightbake::aseprite
