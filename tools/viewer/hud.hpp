#pragma once

#include "editor.hpp"
#include "panel.hpp"

namespace lightbake::viewer {

/// All the text round the picture: the status bar, the keys, problems and notices.
class Hud {
public:
    explicit Hud(double unit);

    void update(const live::Session& session, const Stage& stage, const Camera& camera, const UiState& state);
    void draw(sf::RenderTarget& target) const;

    [[nodiscard]] std::vector<Box> boxes() const;

private:
    double m_unit;
    Panel m_status;
    Panel m_keys;
    Panel m_problems;
    Panel m_notice;
};

/// "level.json:12".
[[nodiscard]] std::string placeOf(const Diagnostic& diagnostic);

}  // namespace lightbake::viewer
