#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <vector>

#include "atlas.hpp"

namespace lightbake::runtime {

/// Takes the RGBA rows of a patch's `painted` cells to the GPU.
using Upload = std::function<void(const Patch& patch, const std::uint8_t* pixels)>;

/// What light is multiplied by to fit in a texture.
[[nodiscard]] inline float scaleOf(const lighting::Surround& surround) {
    return surround.mode == Mode::Reveal ? 1 : 1 / surround.top;
}

[[nodiscard]] inline bool keepsHue(const lighting::Surround& surround) {
    return surround.mode == Mode::Multiply && surround.clip == Clip::Hue;
}

/// Has the one renderer paint patches.
class PatchPainter {
public:
    explicit PatchPainter(Upload upload);

    void paintTile(Patch& patch, const lighting::Surround& surround, std::span<const lighting::Lamp> lamps,
                   const geometry::Region& cells);

    /// Paints the lamp white and at full strength, for a vertex colour to tint.
    void paintPiece(Patch& patch, Mode mode, const lighting::Lamp& lamp, const geometry::Region& cells);

private:
    [[nodiscard]] geometry::Region litPartOf(const geometry::Region& cells) const;
    [[nodiscard]] std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(m_pixels.data()); }

    Upload m_upload;
    lighting::LightRows m_rows;
    std::vector<std::uint32_t> m_pixels;
};

}  // namespace lightbake::runtime
