#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <lightbake/level.hpp>
#include <lightbake/lighting/lamp.hpp>
#include <lightbake/lighting/sky.hpp>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace lightbake::lighting {

/// Three planes of light, row by row. In `Mode::Reveal` each holds `1 - cover`.
class LightRows {
public:
    /// Each row is aligned and padded to cache lines. This many floats past any row can be read.
    static constexpr int padding = 64;

    // A copy would lose the alignment.
    LightRows() = default;
    LightRows(LightRows&&) = default;
    LightRows& operator=(LightRows&&) = default;

    /// Keeps its memory when it shrinks. The values are left undefined.
    void resize(int width, int height);

    /// As `resize`, with every value 0.
    void reset(int width, int height);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return m_height; }

    /// Channel 0, 1 and 2 are red, green and blue.
    [[nodiscard]] float* row(int channel, int y) { return m_values.data() + offset(channel, y); }
    [[nodiscard]] const float* row(int channel, int y) const { return m_values.data() + offset(channel, y); }
    [[nodiscard]] Color at(int x, int y) const { return {row(0, y)[x], row(1, y)[x], row(2, y)[x], 1}; }

private:
    [[nodiscard]] std::size_t offset(int channel, int y) const {
        return m_start + (static_cast<std::size_t>(y) * 3 + channel) * m_stride;
    }

    std::vector<float> m_values;
    std::size_t m_start = 0;
    std::size_t m_stride = 0;
    int m_width = 0;
    int m_height = 0;
};

/// What a picture needs besides the light. `Mode::Reveal` has none of it.
struct LookRows {
    bool wantsGlow = false;
    bool wantsDirection = false;

    bool hasGlow = false;  ///< If not, `glow` is undefined, as the directions are without `hasDirection`.
    bool hasDirection = false;
    LightRows glow;

    /// For x and y: the mean unit vector towards each channel's light, from -1 to 1.
    std::array<LightRows, 2> direction;
};

/// Indirect light, either computed or read from a bake.
class Bounce {
public:
    virtual ~Bounce() = default;

    /// Adds to `rows`, which cover `region`. Thread-safe, and a cell's value does not depend on the region.
    virtual void addTo(const Region& region, LightRows& rows) const = 0;

    /// A fast, conservative test: false only if it adds nothing to `region`.
    [[nodiscard]] virtual bool reaches(const Region& /*region*/) const { return true; }

    /// Changes when what it adds to `region` does, and is 0 where it does not reach.
    [[nodiscard]] virtual std::uint64_t revisionIn(const Region& region) const { return reaches(region) ? 1 : 0; }

    /// Throws a `limit-exceeded` `Failure` if all of `region` is too much work.
    virtual void checkLimits(const Region& /*region*/) const {}
};

/// All that `shade` needs besides the lamps.
struct ShadeParams {
    Mode mode = Mode::Multiply;
    const Sky* sky = nullptr;  ///< Null for black.
    float top = 1;             ///< The maximum that added light is clipped to.
    float darkness = 1;        ///< The cover where no light falls, in `Mode::Reveal`.
    const Bounce* bounce = nullptr;
    Clip clip = Clip::Channels;
    const LightRows* base = nullptr;  ///< Light that was summed earlier over the same region, for `Mode::Multiply`.
    Viewing viewing = Viewing::Floor;
    geometry::Casters::Id leftOut = geometry::Casters::none;  ///< A caster that shadows nothing.
    int bands = 0;
    bool dither = false;
    LookRows* looks = nullptr;  ///< Filled in too. `base` adds nothing to them.
};

/// A `top` that disables clipping, for partial sums.
inline constexpr float unclipped = std::numeric_limits<float>::max();

[[nodiscard]] inline float topOf(const Settings& settings) {
    return settings.overbright ? 2.F : 1.F;
}

/// The light that gameplay sees: without bands or dither.
[[nodiscard]] ShadeParams shadeParamsOf(const Settings& settings, const Sky* sky, const Bounce* bounce = nullptr);

/// In `Mode::Reveal` a light that subtracts does nothing at all.
[[nodiscard]] inline bool takesAway(Blend blend, Mode mode) {
    return blend == Blend::Subtract && mode == Mode::Multiply;
}

/// The lighting model. Resizes `rows` to `region` and fills them. Thread-safe, and allocates nothing after warm-up. A
/// cell's light depends on the order of the lamps but not on the region. It is fastest when the rows fit in the
/// processor's cache: up to about 50,000 cells.
void shade(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& rows);

/// What the lamp alone adds to a cell, or takes from it, before clipping. In `Mode::Reveal` it is its strength.
[[nodiscard]] Color contributionOf(Lamp lamp, Mode mode, const Region& cell,
                                   geometry::Casters::Id leftOut = geometry::Casters::none);

/// Rounds light times `scale` to opaque 8-bit RGBA. `stride` is in bytes.
void packRgba(const LightRows& rows, float scale, std::uint8_t* pixels, std::size_t stride);

/// The same for a direction, with 128 for 0 and 127 steps to either side.
void packDirection(const LightRows& rows, std::uint8_t* pixels, std::size_t stride);

/// Adds up to half of `step` either way to the rows, which cover `region`, in the pattern of an ordered dither.
void addDither(float step, const Region& region, LightRows& rows);

/// Rec. 709's, for red, green and blue.
inline constexpr std::array<float, 3> lumaWeights{0.2126F, 0.7152F, 0.0722F};

[[nodiscard]] float lumaOf(const Color& light);

/// Luma, at most 1. `light` must be clipped with `Clip::Channels`, so that `clip` never affects gameplay.
[[nodiscard]] float brightnessOf(const Color& light);

}  // namespace lightbake::lighting
