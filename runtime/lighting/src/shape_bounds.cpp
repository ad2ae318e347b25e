#include <lightbake/lighting/shape_bounds.hpp>
#include <numbers>

#include "image_texels.hpp"
#include "shapes.hpp"

namespace lightbake::lighting {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;
constexpr int firstMipmapSide = 4;
constexpr Interval noValues{HUGE_VAL, -HUGE_VAL};

/// `positive` must not go below 0.
Interval operator*(Interval any, Interval positive) {
    return {any.low * (any.low < 0 ? positive.high : positive.low),
            any.high * (any.high < 0 ? positive.low : positive.high)};
}

Interval operator*(Interval any, double positive) {
    return {any.low * positive, any.high * positive};
}

Interval magnitudeOf(Interval x) {
    return {std::max({x.low, -x.high, 0.0}), std::max(-x.low, x.high)};
}

Interval clampedTo(Interval x, double low, double high) {
    return {std::clamp(x.low, low, high), std::clamp(x.high, low, high)};
}

Interval oneMinus(Interval x) {
    return clampedTo({1 - x.high, 1 - x.low}, 0, 1);
}

Interval falloffOver(Interval x) {
    return oneMinus(x) * oneMinus(x);
}

/// Falls smoothly to 0 at `end`, from 1 at `edge` before it.
Interval rimOver(Interval x, double end, double edge) {
    const auto at = [&](double value) {
        const double t = std::clamp((end - value) / edge, 0.0, 1.0);
        return t * t * (3 - 2 * t);
    };
    return {at(x.high), at(x.low)};
}

Interval coneOver(const Pose& pose, Interval cosine) {
    if (pose.spread >= 360) return {1, 1};
    if (!(pose.spread > 0)) return {};
    constexpr double arctangentError = 2e-5;  // Of the polynomial in `shade`.
    const Interval offAxis{std::acos(cosine.high) - arctangentError, std::acos(cosine.low) + arctangentError};
    const double half = pose.spread / 2;
    return rimOver(offAxis * (360 / fullTurn), half, std::min(0.2 * half, 180 - half));
}

Interval raised(Interval x, double exponent) {
    return exponent == 1
               ? x
               : Interval{std::pow(std::max(x.low, 0.0), exponent), std::pow(std::max(x.high, 0.0), exponent)};
}

/// `u`, `w` and `d` are as in the manual.
Interval drawnShapeOver(const Pose& pose, Interval u, Interval w, Interval d) {
    if (const double core = coreOf(pose); core > 0)
        d = clampedTo({d.low - core, d.high - core}, 0, HUGE_VAL) * (1 / (1 - core));
    const Interval ahead = clampedTo(u, 0, HUGE_VAL);
    const Interval across = magnitudeOf(w);
    if (pose.shape == Shape::Soft) return falloffOver(d * d);
    if (pose.shape == Shape::Linear) return oneMinus(d);
    if (pose.shape == Shape::Hard) return rimOver(d, 1, 0.2);
    if (pose.shape == Shape::Beam) {
        const Interval side{across.low / (beamHalfWidthAtLight + beamWidening * ahead.high),
                            across.high / (beamHalfWidthAtLight + beamWidening * ahead.low)};
        return clampedTo(ahead * (1.0 / beamRise), 0, 1) * falloffOver(side * side) * falloffOver(d * d);
    }
    if (pose.shape == Shape::Laser) {
        const Interval side = across * (1.0 / halfWidthOf(laserHalfWidth, pose));
        return clampedTo(ahead * (1.0 / laserHalfWidth), 0, 1) * falloffOver(side * side) * rimOver(d, 1, 0.2);
    }
    const Interval along = magnitudeOf(u);
    const Interval offAxis{std::min(along.low, across.low), std::min(along.high, across.high)};
    const Interval spike = oneMinus(d) * falloffOver(offAxis * (1.0 / halfWidthOf(starSpikeHalfWidth, pose)));
    const Interval core = falloffOver(d * d * (1.0 / (starCore * starCore)));
    return clampedTo({core.low * core.low + spike.low, core.high * core.high + spike.high}, 0, 1);
}

/// Colour times alpha, from 0 to 1.
double texelOf(const LightImage& image, int x, int y, int channel) {
    const auto word = static_cast<std::uint32_t>(
        image.words[std::min(y, image.height - 1) * image.width + std::min(x, image.width - 1)]);
    if (image.grey) return (word & 0xffff) / double{LightImage::greyWhite};
    return (word >> 8 * channel & 255) * (word >> 24) / (255.0 * 255);
}

/// In texels from the middle of the first.
ChannelIntervals bilinearAt(const LightImage& image, double x, double y) {
    const auto column = static_cast<int>(x);
    const auto row = static_cast<int>(y);
    ChannelIntervals values;
    for (int channel = 0; channel < 3; ++channel) {
        const auto inRow = [&](int at) {
            return std::lerp(texelOf(image, column, at, channel), texelOf(image, column + 1, at, channel), x - column);
        };
        const double value = std::lerp(inRow(row), inRow(row + 1), y - row);
        values[channel] = {value, value};
    }
    return values;
}

void joinInto(ChannelIntervals& joined, const ChannelIntervals& other) {
    for (int channel = 0; channel < 3; ++channel) joined[channel] = joined[channel].joined(other[channel]);
}

}  // namespace

Interval cosineOver(Interval radians) {
    const auto holds = [&](double angle) {
        return std::ceil((radians.low - angle) / fullTurn) <= (radians.high - angle) / fullTurn;
    };
    const double first = std::cos(radians.low);
    const double last = std::cos(radians.high);
    return {holds(fullTurn / 2) ? -1 : std::min(first, last), holds(0) ? 1 : std::max(first, last)};
}

ShapeBounds::ShapeBounds(const LightImage* image) : m_image(image && image->width > 0 ? image : nullptr) {
    if (!m_image) return;
    int width = image->width;
    int height = image->height;
    for (int side = firstMipmapSide; m_mipmaps.empty() || width * height > 1; side = 2) {
        Mipmap next{(width + side - 1) / side};
        const int nextHeight = (height + side - 1) / side;
        next.cells.assign(static_cast<std::size_t>(next.width) * nextHeight, {noValues, noValues, noValues});
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                joinInto(next.cells[y / side * next.width + x / side],
                         m_mipmaps.empty() ? bilinearAt(*image, x, y) : m_mipmaps.back().cells[y * width + x]);
            }
        }
        width = next.width;
        height = nextHeight;
        m_mipmaps.push_back(std::move(next));
    }
}

bool ShapeBounds::isColored() const {
    return m_image != nullptr && !m_image->grey;
}

ChannelIntervals ShapeBounds::over(const Pose& pose, Interval distance, Interval bearing) const {
    if (!(pose.radius >= 1e-3F && pose.stretch >= 1e-6F)) return {};
    const Interval radii = distance * (1.0 / pose.radius);
    if (isRound(pose)) {
        const Interval value = raised(drawnShapeOver(pose, {}, {}, radii), pose.falloff);
        return {value, value, value};
    }
    const Interval cosine = cosineOver(bearing);
    const Interval sine = cosineOver({bearing.low - fullTurn / 4, bearing.high - fullTurn / 4});
    const Interval u = cosine * radii;
    const Interval w = sine * radii * (1.0 / pose.stretch);
    const Interval cone = coneOver(pose, cosine);
    if (pose.shape == Shape::Image) {
        ChannelIntervals values = imageOver(u, w);
        for (Interval& value : values) value = raised(value, pose.falloff) * cone;
        return values;
    }
    const auto stretchedAt = [&](double side) { return std::sqrt(1 - side * side + std::pow(side / pose.stretch, 2)); };
    const double one = stretchedAt(magnitudeOf(sine).low);
    const double other = stretchedAt(magnitudeOf(sine).high);
    const Interval value =
        raised(drawnShapeOver(pose, u, w, radii * Interval{std::min(one, other), std::max(one, other)}), pose.falloff) *
        cone;
    return {value, value, value};
}

ChannelIntervals ShapeBounds::imageOver(Interval u, Interval w) const {
    if (!m_image || std::max(magnitudeOf(u).low, magnitudeOf(w).low) >= 1) return {};
    const bool leavesImage = std::max(magnitudeOf(u).high, magnitudeOf(w).high) >= 1;
    const Interval start = leavesImage ? Interval{} : noValues;
    ChannelIntervals values{start, start, start};
    const auto inTexels = [](Interval radii, double size) {
        return clampedTo({((radii.low + 1) * size - 1) / 2, ((radii.high + 1) * size - 1) / 2}, 0, size - 1);
    };
    const Interval x = inTexels(u, m_image->width);
    const Interval y = inTexels(w, m_image->height);
    const auto left = static_cast<int>(x.low);
    const auto top = static_cast<int>(y.low);
    const auto right = static_cast<int>(std::ceil(x.high));
    const auto bottom = static_cast<int>(std::ceil(y.high));
    const int span = std::max(right - left, bottom - top);
    if (span <= firstMipmapSide) {
        // Between four texels, a bilinear function has its extremes at the corners of any rectangle.
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) {
                joinInto(values, bilinearAt(*m_image, std::clamp<double>(column, x.low, x.high),
                                            std::clamp<double>(row, y.low, y.high)));
            }
        }
        return values;
    }
    std::size_t level = 0;
    while (span > 4 * (firstMipmapSide << level)) ++level;
    const int side = firstMipmapSide << level;
    const Mipmap& mipmap = m_mipmaps[level];
    for (int row = top / side; row <= bottom / side; ++row) {
        for (int column = left / side; column <= right / side; ++column)
            joinInto(values, mipmap.cells[row * mipmap.width + column]);
    }
    return values;
}

}  // namespace lightbake::lighting
