#pragma once

#include <cstdint>
#include <functional>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/lighting/shade.hpp>
#include <span>
#include <vector>

namespace lightbake::engine {

/// Uploads the RGBA rows of a slot's `painted` cells to the GPU.
using Upload = std::function<void(const AtlasSlot& slot, const std::uint8_t* pixels)>;

/// What light is multiplied by to fit in a texture.
[[nodiscard]] inline float scaleOf(const lighting::ShadeParams& params) {
    return params.mode == Mode::Reveal ? 1 : 1 / params.top;
}

[[nodiscard]] inline bool keepsHue(const lighting::ShadeParams& params) {
    return params.mode == Mode::Multiply && params.clip == Clip::Hue;
}

/// Paints atlas slots with the CPU lighting model.
class SlotPainter {
public:
    explicit SlotPainter(Upload upload);

    void paintTile(AtlasSlot& slot, const lighting::ShadeParams& params, std::span<const lighting::Lamp> lamps,
                   const Region& cells);

    /// Paints the lamp white and at full strength, for a vertex colour to tint.
    void paintPiece(AtlasSlot& slot, Mode mode, const lighting::Lamp& lamp, const Region& cells);

private:
    [[nodiscard]] Region litPartOf(const Region& cells) const;
    [[nodiscard]] std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(m_pixels.data()); }

    Upload m_upload;
    lighting::LightRows m_rows;
    std::vector<std::uint32_t> m_pixels;
};

}  // namespace lightbake::engine
