#pragma once

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/Graphics/Shader.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <lightbake/level.hpp>
#include <memory>

namespace lightbake::runtime {

/// The library's only shaders, both for normal maps.
class NormalShaders {
public:
    /// Null if the driver has no shaders.
    [[nodiscard]] static std::unique_ptr<NormalShaders> create();

    /// Three textures of one size.
    struct Light {
        const sf::Texture& color;
        const sf::Texture& directionX;
        const sf::Texture& directionY;
        bool isUpsideDown = false;  ///< As a render texture's is.
    };

    /// Gives states that multiply the target by light and relief, for texture coordinates in the texels of `light`.
    /// `normals` cover the whole target.
    [[nodiscard]] sf::RenderStates reliefStates(sf::RenderStates states, const sf::RenderTarget& target,
                                                const sf::Texture& normals, const Light& light,
                                                const Settings& settings);

    void drawNormals(sf::RenderTarget& target, const sf::Sprite& sprite, const sf::Texture* normalMap,
                     NormalGreen green, sf::RenderStates states);

private:
    sf::Shader m_relief;
    sf::Shader m_turn;
    sf::Texture m_none;
};

}  // namespace lightbake::runtime
