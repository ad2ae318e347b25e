#pragma once

#include <string>
#include <string_view>

#include "check/check.hpp"
#include "image/png_writer.hpp"
#include "support/random_art.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {

inline constexpr std::string_view goodLevel = R"({"lights": [{"x": 10, "y": 10}]})";
inline constexpr std::string_view tinyLevel = R"({"lights": [{"x": 10, "y": 10, "radius": 1}]})";

inline std::string greyPng(int width, int height, std::uint8_t grey = 200) {
    image::Image picture{width, height};
    picture.rgba.assign(std::size_t{4} * width * height, grey);
    return image::encodePng(picture.rows(), false);
}

/// The images that the rules' examples take for granted.
inline void writeImages(const Workspace& workspace) {
    const std::string png = greyPng(64, 48);
    workspace.write("art.png", png);
    workspace.write("stones.png", png);
    workspace.write("stones_n.png", image::encodePng(bumpNormals({64, 48}).rows(), false));
    workspace.write("half.png", png.substr(0, png.size() / 2));
}

inline check::Findings findingsIn(const std::string& level) {
    const Workspace workspace;
    writeImages(workspace);
    return check::checkLevel(loadLevel(workspace.write("level.json", level)));
}

}  // namespace lightbake::test
