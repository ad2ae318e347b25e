#pragma once

#include <cstddef>
#include <lightbake/lighting/tiled_bounce.hpp>
#include <memory>

namespace lightbake::engine {

/// A square's bounce on its way from one tile to another. A null tile is black.
class FadingTile {
public:
    using Texels = std::shared_ptr<const image::Image>;

    /// `whole` is first shrunk by `shift`, as in `lighting::BounceTile`. True if what it shows has changed already,
    /// which happens if the shift is new.
    bool fadeTo(const Texels& whole, int shift);

    /// Each is true if what it shows has changed.
    bool jumpTo(const Texels& whole, int shift);
    bool step();
    bool finish();

    [[nodiscard]] bool isFading() const { return m_stepsLeft > 0; }
    [[nodiscard]] lighting::BounceTile shown() const { return {m_shown.get(), m_shift}; }
    [[nodiscard]] std::size_t bytes() const;

private:
    Texels m_shown;
    Texels m_target;
    int m_shift = 0;
    int m_stepsLeft = 0;
};

}  // namespace lightbake::engine
