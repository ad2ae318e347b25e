#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <lightbake/engine/atlas.hpp>
#include <lightbake/lighting/shade.hpp>
#include <memory>
#include <span>

namespace lightbake::engine {

/// Sends RGBA rows to a part of a page. The pixels last only for the call.
using Upload = std::function<void(Plane plane, std::size_t page, const Region& texels, const std::uint8_t* pixels)>;

/// What light is multiplied by to fit in a texture.
[[nodiscard]] inline float scaleOf(const lighting::ShadeParams& params) {
    return params.mode == Mode::Reveal ? 1 : 1 / params.top;
}

[[nodiscard]] inline bool keepsHue(const lighting::ShadeParams& params) {
    return params.mode == Mode::Multiply && params.clip == Clip::Hue;
}

/// Paints atlas slots with the CPU lighting model, and uploads those that lie below each other as one.
class SlotPainter {
public:
    SlotPainter(int pageHeight, Upload upload);

    void paintTile(AtlasSlot& slot, Lifetime lifetime, Planes planes, lighting::ShadeParams params,
                   std::span<const lighting::Lamp> lamps, const Region& cells);

    /// Paints the lamp white and at full strength, for a vertex colour to tint.
    void paintPiece(AtlasSlot& slot, Lifetime lifetime, Mode mode, const lighting::Lamp& lamp, const Region& cells);

    /// Uploads what is left, and returns how many uploads there were since the last call.
    int finish();

private:
    /// Slots that are painted and not yet uploaded.
    struct Strip {
        Plane plane = Plane::Light;
        std::size_t page = 0;
        Region texels;
        std::unique_ptr<std::uint32_t[]> pixels;  // NOLINT(modernize-avoid-c-arrays): a vector would touch it all.
    };

    [[nodiscard]] std::uint32_t* pixelsFor(Plane plane, const AtlasSlot& slot, Lifetime lifetime, const Region& cells);
    [[nodiscard]] Strip& stripFor(Plane plane, Lifetime lifetime);
    [[nodiscard]] std::size_t stripTexels() const { return std::size_t{tileSide} * m_pageHeight; }
    void flush(Strip& strip);

    Upload m_upload;
    lighting::LightRows m_rows;
    lighting::LookRows m_looks;
    int m_pageHeight;
    std::array<Strip, 2 * planeCount> m_strips;  ///< For each plane, by lifetime.
    int m_uploads = 0;
};

}  // namespace lightbake::engine
