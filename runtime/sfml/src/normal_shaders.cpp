#include "normal_shaders.hpp"

#include <lightbake/lighting/shade.hpp>
#include <lightbake/normal_maps.hpp>
#include <lightbake/sfml_versions.hpp>
#include <string>

namespace lightbake::runtime {
namespace {

// The normals are the current texture, so that SFML's texture matrix says which way up they are.
constexpr const char* reliefVertex = R"(
uniform vec4 toNormals;
uniform vec4 toLight;
void main() {
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
    gl_TexCoord[0] = gl_TextureMatrix[0] * vec4(gl_Position.xy * toNormals.xy + toNormals.zw, 0.0, 1.0);
    gl_TexCoord[1] = vec4(gl_MultiTexCoord0.xy * toLight.xy + toLight.zw, 0.0, 1.0);
})";

// It gives half of the factor, which the blend doubles.
constexpr const char* reliefFragment = R"(
uniform sampler2D normals;
uniform sampler2D light;
uniform sampler2D directionX;
uniform sampler2D directionY;
uniform vec3 scales;
void main() {
    const float level = 128.0 / 255.0;
    vec2 slope = (texture2D(normals, gl_TexCoord[0].xy).rg - level) * scales.xy;
    vec3 relief = 1.0 + (texture2D(directionX, gl_TexCoord[1].xy).rgb - level) * slope.x
                      + (texture2D(directionY, gl_TexCoord[1].xy).rgb - level) * slope.y;
    gl_FragColor = vec4(texture2D(light, gl_TexCoord[1].xy).rgb * relief * scales.z, 1.0);
})";

constexpr const char* turnFragment = R"(
uniform sampler2D art;
uniform sampler2D normalMap;
uniform vec4 turn;
void main() {
    const float level = 128.0 / 255.0;
    vec4 normal = texture2D(normalMap, gl_TexCoord[0].xy);
    vec2 slope = (normal.rg - level) * normal.a;
    gl_FragColor = vec4(turn.xy * slope.x + turn.zw * slope.y + level, 1.0, texture2D(art, gl_TexCoord[0].xy).a * gl_Color.a);
})";

sf::Glsl::Vec4 vec4Of(Point first, Point second) {
    return {static_cast<float>(first.x), static_cast<float>(first.y), static_cast<float>(second.x),
            static_cast<float>(second.y)};
}

}  // namespace

std::unique_ptr<NormalShaders> NormalShaders::create() {
    if (!sf::Shader::isAvailable()) return nullptr;
    auto shaders = std::make_unique<NormalShaders>();
    if (!shaders->m_relief.loadFromMemory(reliefVertex, reliefFragment) ||
        !shaders->m_turn.loadFromMemory(turnFragment, sf::Shader::Type::Fragment))
        return nullptr;
    shaders->m_relief.setUniform("normals", sf::Shader::CurrentTexture);
    shaders->m_turn.setUniform("art", sf::Shader::CurrentTexture);
    return shaders;
}

sf::RenderStates NormalShaders::reliefStates(sf::RenderStates states, const sf::RenderTarget& target,
                                             const sf::Texture& normals, const Light& light, const Settings& settings) {
    const sf::IntRect viewport = target.getViewport(target.getView());
    const Point scale{1.0 * normals.getSize().x / target.getSize().x, 1.0 * normals.getSize().y / target.getSize().y};
    const Point half{sfml::sizeOf(viewport).x * scale.x / 2, sfml::sizeOf(viewport).y * scale.y / 2};
    const Point corner{sfml::positionOf(viewport).x * scale.x, sfml::positionOf(viewport).y * scale.y};
    m_relief.setUniform("toNormals", vec4Of({half.x, -half.y}, corner + half));
    const Point texel{1.0 / light.color.getSize().x, 1.0 / light.color.getSize().y};
    m_relief.setUniform("toLight", light.isUpsideDown ? vec4Of({texel.x, -texel.y}, {0, 1}) : vec4Of(texel, {}));
    const float strength = settings.normalStrength * (255.F / 127) * (255.F / 127);
    m_relief.setUniform("scales",
                        sf::Glsl::Vec3(strength, settings.normalGreen == NormalGreen::Up ? -strength : strength,
                                       lighting::topOf(settings) / 2));
    m_relief.setUniform("light", light.color);
    m_relief.setUniform("directionX", light.directionX);
    m_relief.setUniform("directionY", light.directionY);
    states.shader = &m_relief;
    states.texture = &normals;
    states.blendMode.colorDstFactor = sf::BlendMode::Factor::SrcColor;
    return states;
}

void NormalShaders::drawNormals(sf::RenderTarget& target, const sf::Sprite& sprite, const sf::Texture* normalMap,
                                NormalGreen green, sf::RenderStates states) {
    const sf::Transform transform = states.transform * sprite.getTransform();
    const float* const matrix = transform.getMatrix();
    const sf::Vector2i shown = sfml::sizeOf(sprite.getTextureRect());
    const Affine turn = turnOfNormals({Point{matrix[0], matrix[1]} * (shown.x < 0 ? -1 : 1),
                                       Point{matrix[4], matrix[5]} * (shown.y < 0 ? -1 : 1),
                                       {}},
                                      green);
    m_turn.setUniform("turn", normalMap ? vec4Of(turn.xAxis, turn.yAxis) : sf::Glsl::Vec4());
    // The shader points to its last normal map, which the game may have freed, so bind an empty texture.
    m_turn.setUniform("normalMap", normalMap ? *normalMap : m_none);
    states.shader = &m_turn;
    target.draw(sprite, states);
}

}  // namespace lightbake::runtime
