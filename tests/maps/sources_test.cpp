#include <gmock/gmock.h>

#include <lightbake/fields.hpp>

#include "map_samples.hpp"
#include "support/reference_light.hpp"

namespace lightbake::test {
namespace {

std::vector<Light> lightsOf(const std::string& layers, const std::string& settings = {}) {
    const LoadedLevel loaded = loadMap({{"map.tmx", tmx(layers)}}, settings);
    EXPECT_EQ(spellFaults(loaded), "");
    return loaded.level.lights;
}

bool isOnSource(const Light& light, Point point) {
    return length(referenceOffset(light, point)) < 0.01;
}

TEST(MapSources, APolylineIsATubeThatStaysWhereItIsDrawn) {
    for (const char* keys : {"radius=40", "radius=40 angle=70 spread=180"}) {
        const Light tube = lightsOf(objectLayer("lights", R"(<object x="10" y="20" rotation="90">)" + properties(keys) +
                                                              R"(<polyline points="0,0 30,0 30,-8"/></object>)"))
                               .at(0);
        EXPECT_EQ(tube.radius, 40);
        for (const Point point : {Point{10, 20}, {10, 50}, {18, 50}}) EXPECT_TRUE(isOnSource(tube, point)) << keys;
        EXPECT_FALSE(isOnSource(tube, {14, 35}));
    }
}

TEST(MapSources, AnyShapeIsOneIfItSaysSo) {
    const auto boxWith = [](const std::string& value) {
        return lightsOf(objectLayer("lights", R"(<object x="10" y="20" width="40" height="6"><properties>
            <property name="source" )" + value + "/></properties></object>"))
            .at(0);
    };
    const Light pane = boxWith(R"(type="bool" value="true")");
    EXPECT_EQ(pane, (Light{.position = {30, 23}, .source = Rect{-20, -3, 40, 6}}));
    EXPECT_EQ(boxWith(R"(value="circle 0 0 5")").source, SharedOutline(Circle{{}, 5}));
    EXPECT_EQ(boxWith(R"(type="bool" value="false")").radius, 20);
}

TEST(MapSources, MergeMakesOneLightOfCellsThatTouch) {
    const std::string filter = R"("lights": {"layer": "a", "merge": true, "defaults": {"radius": 30}})";
    EXPECT_EQ(lightsOf(csvLayer("a", "1,2,0,1, 0,1,0,1, 0,0,0,0"), filter).size(), 2U);
    const std::vector<Light> ring = lightsOf(csvLayer("a", "1,1,1,0, 1,0,2,0, 1,1,1,0"), filter);
    ASSERT_EQ(ring.size(), 1U);
    EXPECT_EQ(ring[0].radius, 30);
    EXPECT_EQ(ring[0].position, (Point{24, 24}));
    EXPECT_TRUE(isOnSource(ring[0], {40, 24}));
    EXPECT_FALSE(isOnSource(ring[0], {56, 24}));
}

}  // namespace
}  // namespace lightbake::test
