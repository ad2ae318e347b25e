#pragma once

#include <cstddef>
#include <cstdint>
#include <lightbake/lighting/shade.hpp>
#include <span>

// `shade` and `packRgba` in one, for a game's textures. They leave out the planes and the passes that a texture cannot
// show. `stride` is in bytes, and what `scratch` holds afterwards is undefined.
namespace lightbake::lighting {

/// The light divided by its top. In `Mode::Reveal` it is `1 - cover`, in all four channels.
void paintTexels(const ShadeParams& params, std::span<const Lamp> lamps, const Region& region, LightRows& scratch,
                 std::uint8_t* texels, std::size_t stride);

/// One lamp, white and at full strength, for a vertex colour to tint. It fills all four channels, unless it is a
/// picture in colour and the mode is `Mode::Multiply`.
void paintSprite(Mode mode, Lamp lamp, const Region& region, LightRows& scratch, std::uint8_t* texels,
                 std::size_t stride);

}  // namespace lightbake::lighting
