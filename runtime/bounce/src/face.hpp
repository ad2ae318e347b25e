#pragma once

#include <array>
#include <lightbake/bounce/memo.hpp>
#include <lightbake/bounce/wall_colors.hpp>
#include <span>
#include <vector>

#include "model.hpp"

namespace lightbake::bounce {

/// A colour for each patch of a face, as three planes padded for SIMD loads. Empty when all are black.
class PatchColors {
public:
    static constexpr int padding = 16;

    PatchColors() = default;
    explicit PatchColors(std::span<const Rgb> colors);

    [[nodiscard]] bool black() const { return m_values.empty(); }
    [[nodiscard]] const float* planes() const { return m_values.data(); }
    [[nodiscard]] Rgb at(int patch) const {
        return black() ? Rgb{} : Rgb{m_values[patch], m_values[m_count + patch], m_values[2 * m_count + patch]};
    }

private:
    std::vector<float> m_values;
    int m_count = 0;
};

/// The stages of a face's light. Each needs the previous stage of the visible faces.
enum Stage {
    FirstBounce,  ///< Reflected direct light.
    BothBounces,  ///< That, plus the reflected first bounce of other faces.
    AtSurface,    ///< The bounce just in front of it.
};

/// One side of an edge, cut into patches.
struct Face {
    /// How far in front of a patch its light is sampled.
    static constexpr double standOff = 1.0 / 16;

    struct Patch {
        Rgb tint;
        bool open = false;  ///< There is room in front of it to sample its light.
    };

    /// A run of patches of one length, which no other wall interrupts.
    struct Stretch {
        const Face* face = nullptr;
        int first = 0;
        int end = 0;
        float from = 0;  ///< Distances along the face.
        float to = 0;
        float patchesPerPixel = 0;

        /// The patch at this distance along the face, or the nearest.
        [[nodiscard]] int patchAt(float distance) const {
            return std::clamp(first + static_cast<int>((distance - from) * patchesPerPixel), first, end - 1);
        }
    };

    explicit Face(const Edge& side);

    /// Cuts it wherever another wall meets it, so that no patch lies in two rooms, and then every few pixels.
    void cutIntoPatches(const geometry::Walls& walls, const WallColors& colors);

    [[nodiscard]] int count() const { return static_cast<int>(patches.size()); }
    [[nodiscard]] double heightOf(Point point) const { return dot(point - edge.from, normal); }
    [[nodiscard]] float middleOf(int patch) const { return (ends[patch] + ends[patch + 1]) / 2; }
    [[nodiscard]] Point centerOf(int patch) const { return edge.from + along * middleOf(patch); }
    [[nodiscard]] Point eyeOf(int patch) const;

    Edge edge;
    double length;
    Point along;
    Point normal;  ///< Points into open space.

    std::vector<Patch> patches;
    std::vector<float> ends;  ///< Distances from `edge.from`: 0, then each patch's end, then padding.
    std::vector<Stretch> stretches;
    std::array<PatchColors, 3> light;
    Memo cut;
    std::array<Memo, 3> solved;
};

}  // namespace lightbake::bounce
