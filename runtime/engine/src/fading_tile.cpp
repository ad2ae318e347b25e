#include <algorithm>
#include <cstdlib>
#include <lightbake/engine/fading_tile.hpp>
#include <numeric>
#include <utility>

namespace lightbake::engine {
namespace {

// Each step paints the square again, so there are only as many as the eye needs.
constexpr int levelsPerStep = 4;
constexpr int maxFadeSteps = 4;

FadingTile::Texels shrunk(const FadingTile::Texels& whole, int shift) {
    if (!whole || shift == 0) return whole;
    image::Image small{((whole->width - 1) >> shift) + 1, ((whole->height - 1) >> shift) + 1};
    small.rgba.resize(std::size_t{4} * small.width * small.height);
    const auto middleOf = [shift](int texel, int count) { return std::min((2 * texel + 1) << shift >> 1, count - 1); };
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x)
            std::copy_n(whole->at(middleOf(x, whole->width), middleOf(y, whole->height)), 4, small.rows().at(x, y));
    }
    return std::make_shared<const image::Image>(std::move(small));
}

/// At least one is not null.
std::pair<FadingTile::Texels, FadingTile::Texels> withBlackForNull(const FadingTile::Texels& one,
                                                                   const FadingTile::Texels& other) {
    if (one && other) return {one, other};
    const auto black = std::make_shared<image::Image>(one ? *one : *other);
    std::ranges::fill(black->rgba, 0);
    for (std::size_t alpha = 3; alpha < black->rgba.size(); alpha += 4) black->rgba[alpha] = 255;
    return {one ? one : black, other ? other : black};
}

int largestDifferenceOf(const image::Image& one, const image::Image& other) {
    const auto distance = [](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(a > b ? a - b : b - a);
    };
    const auto larger = [](std::uint8_t a, std::uint8_t b) { return a > b ? a : b; };
    return std::inner_product(one.rgba.begin(), one.rgba.end(), other.rgba.begin(), std::uint8_t{0}, larger, distance);
}

/// `weight` is in 256ths. Compilers vectorise `std::transform` here, and not its twin in `std::ranges`.
image::Image blended(image::Image from, const image::Image& to, std::uint16_t weight) {
    std::transform(from.rgba.begin(), from.rgba.end(), to.rgba.begin(), from.rgba.begin(),
                   [weight](std::uint8_t old, std::uint8_t wanted) {
                       return static_cast<std::uint8_t>(
                           static_cast<std::uint16_t>(old * (256 - weight) + wanted * weight + 128) >> 8);
                   });
    return from;
}

}  // namespace

bool FadingTile::jumpTo(const Texels& whole, int shift) {
    m_target = shrunk(whole, shift);
    m_shift = shift;
    return finish();
}

bool FadingTile::fadeTo(const Texels& whole, int shift) {
    if (m_shown && m_shift != shift) return jumpTo(whole, shift);
    m_target = shrunk(whole, shift);
    m_shift = shift;
    m_stepsLeft = m_shown == m_target ? 0 : maxFadeSteps;
    return false;
}

bool FadingTile::step() {
    if (m_stepsLeft <= 1) return finish();
    const auto [from, to] = withBlackForNull(m_shown, m_target);
    if (m_stepsLeft == maxFadeSteps) {
        m_stepsLeft = std::min((largestDifferenceOf(*from, *to) + levelsPerStep - 1) / levelsPerStep, maxFadeSteps);
        if (m_stepsLeft == 0) m_target = m_shown;
        if (m_stepsLeft <= 1) return finish();
    }
    m_shown =
        std::make_shared<const image::Image>(blended(*from, *to, static_cast<std::uint16_t>(256 / m_stepsLeft--)));
    return true;
}

bool FadingTile::finish() {
    m_stepsLeft = 0;
    return std::exchange(m_shown, m_target) != m_target;
}

std::size_t FadingTile::bytes() const {
    return sizeof(*this) + (m_shown ? m_shown->rgba.size() : 0) +
           (m_target && m_target != m_shown ? m_target->rgba.size() : 0);
}

}  // namespace lightbake::engine
