#pragma once

#include <SFML/Graphics/RenderTarget.hpp>

namespace lightbake::runtime {

/// An sRGB target blends linear values, but the lighting model works on stored ones. This disables the conversion for
/// its lifetime. Draw on no other target meanwhile.
class SrgbPause {
public:
    explicit SrgbPause(sf::RenderTarget& target);
    SrgbPause(const SrgbPause&) = delete;
    SrgbPause& operator=(const SrgbPause&) = delete;
    ~SrgbPause();

private:
    bool m_isNeeded;
};

}  // namespace lightbake::runtime
