#pragma once

#include <SFML/Graphics/RenderTexture.hpp>
#include <lightbake/light_manager.hpp>
#include <lightbake/moment.hpp>

#include "art_tiles.hpp"
#include "camera.hpp"
#include "live/level_watch.hpp"

namespace lightbake::viewer {

/// The level as a game would draw it: its art, and over that a `LightManager`.
class Stage {
public:
    explicit Stage(Moment moment);

    /// Art that has not changed is not read again. After a fault the last level stays.
    void show(const LoadedLevel& loaded);

    /// These two are quicker, when the art is as it was, and when one light alone has changed.
    void showLighting(const Level& level);
    void showLight(const Level& level, std::size_t light);

    /// To the next state or the last, with none among them.
    void stepState(int step);
    void setState(std::string state);
    void setHour(float hour);

    /// What the user has chosen, of what the level has.
    [[nodiscard]] const Moment& moment() const { return m_moment; }

    /// True if the picture has changed.
    bool update(const Camera& camera, std::optional<sf::Time> elapsed);
    void draw(sf::RenderTarget& target, const Camera& camera, bool isLit);

    [[nodiscard]] const Region& area() const { return m_area; }
    [[nodiscard]] const LightManager& lights() const { return m_lights; }
    [[nodiscard]] bool isAnimated() const { return m_isAnimated; }
    [[nodiscard]] bool isLoading() const { return m_art.isLoading() || m_unlit.isLoading() || m_normals.isLoading(); }
    [[nodiscard]] Diagnostics faults() const;

private:
    void showMoment();
    void drawNormals(sf::Vector2u size, const overlay::Viewport& viewport);

    LightManager m_lights;
    Moment m_moment;
    live::ArtWatch m_artWatch;
    ArtTiles m_art{ArtTiles::Part::Lit};
    ArtTiles m_unlit{ArtTiles::Part::Unlit};
    ArtTiles m_normals{ArtTiles::Part::Normals};
    sf::RenderTexture m_normalBuffer;
    bool m_hasRelief = false;
    Region m_area;
    bool m_hasArt = false;
    bool m_isAnimated = false;
    bool m_isLit = true;
    Diagnostics m_faults;
};

}  // namespace lightbake::viewer
