#pragma once

#include <array>
#include <cstdint>
#include <lightbake/point.hpp>

namespace lightbake::geometry {

/// A bit for each sample of a source, row by row.
using SampleMask = std::array<std::uint32_t, 32>;

/// Samples of a soft source, each of which stands for an equal share of it. They lie in straight rows, so that a plane
/// cuts a row at one place, which has a closed form.
///
/// The ray to a sample is `center * along[row] + v * across[row] + u * t`, with the vectors of a `Source`.
struct SourceGrid {
    static constexpr int rows = std::tuple_size_v<SampleMask>;
    static constexpr int columns = 31;  ///< So that no shift is by a whole word.

    /// What is evenly spaced along a row.
    enum class Spacing { Tangent, Sine, Angle };

    /// A flat disc of radius 1.
    [[nodiscard]] static const SourceGrid& disc();

    /// A round piece of the sky, by solid angle. Its radius is under a right angle.
    [[nodiscard]] static SourceGrid cap(double radians);

    /// An arc of directions in the plane.
    [[nodiscard]] static SourceGrid arc(double radians);

    /// A sample's place along its row, from -1 to 1.
    [[nodiscard]] double placeOf(int row, int column) const {
        return (column + double{stagger[row]}) * 2 / columns - 1;
    }

    /// For a flat source with these axes: drops the samples whose offsets from its centre are not wanted.
    template <typename IsUnwanted>
    void leaveOut(Point u, Point v, const IsUnwanted& isUnwanted) {
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < columns; ++column) {
                if (isUnwanted(u * placeOf(row, column) + v * across[row])) samples[row] &= ~(1U << column);
            }
        }
    }

    Spacing spacing = Spacing::Tangent;
    float scale = 1;  ///< Turns what is evenly spaced into a place.
    std::array<float, rows> along{};
    std::array<float, rows> across{};
    std::array<float, rows> stagger{};  ///< In columns. No straight line runs through a column of samples.
    SampleMask samples{};               ///< Those that are part of the source.
};

}  // namespace lightbake::geometry
