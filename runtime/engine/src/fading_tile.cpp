#include <algorithm>
#include <cstdlib>
#include <lightbake/engine/fading_tile.hpp>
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
    std::uint8_t largest = 0;
    for (std::size_t i = 0; i < one.rgba.size(); ++i) {
        const auto difference =
            static_cast<std::uint8_t>(std::max(one.rgba[i], other.rgba[i]) - std::min(one.rgba[i], other.rgba[i]));
        largest = std::max(largest, difference);
    }
    return largest;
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
    image::Image next = *from;
    const auto weight = static_cast<std::uint16_t>(256 / m_stepsLeft--);
    std::ranges::transform(from->rgba, to->rgba, next.rgba.begin(), [weight](std::uint8_t old, std::uint8_t wanted) {
        return static_cast<std::uint8_t>(static_cast<std::uint16_t>(old * (256 - weight) + wanted * weight + 128) >> 8);
    });
    m_shown = std::make_shared<const image::Image>(std::move(next));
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
