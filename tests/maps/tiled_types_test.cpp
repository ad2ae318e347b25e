// The classes of `lightbake generate tiled-types`.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <lightbake/export.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "map_samples.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

class TiledTypes : public testing::Test {
protected:
    void SetUp() override {
        const std::string text = space.run("lightbake generate tiled-types").out;
        types = nlohmann::json::parse(text);
        space.write("typed/game.tiled-project", R"({"propertyTypes": )" + text + '}');
    }

    [[nodiscard]] nlohmann::json typeNamed(const std::string& name) const {
        for (const nlohmann::json& type : types) {
            if (type["name"] == name) return type;
        }
        throw std::invalid_argument("there is no type " + name);
    }

    /// Through a level that names no project, and whose defaults and preset a class must not override.
    [[nodiscard]] LoadedLevel load(const std::string& folder, const std::string& layers) const {
        space.write(folder + "/map.tmx", tmx(layers));
        return loadLevel(space.write(folder + "/level.json", R"({"defaults": {"radius": 50, "shadows": false},
            "presets": {"torch": {"color": "2200K", "shape": "hard", "flicker": 0.3}}, "states": {"dark": {}},
            "map": {"file": "map.tmx", "areas": [{"class": "area"}], "zones": [{"class": "zone"}]}})"),
                         {.needsArt = false, .root = space / folder});
    }

    static std::string boxOf(const std::string& className, const std::string& elements) {
        return R"(<object x="8" y="8" width="40" height="20" type=")" + className + R"("><properties>)" + elements +
               "</properties></object>";
    }

    Workspace space;
    nlohmann::json types;
};

TEST_F(TiledTypes, MembersThatAreLeftAloneChangeNothing) {
    const std::string layers =
        objectLayer("walls", boxOf("wall", "")) +
        objectLayer("things", R"(<object type="light" x="1" y="2"><point/></object>)" + boxOf("light", "") +
                                  boxOf("light", R"(<property name="preset" value="torch"/>)") + boxOf("area", "") +
                                  boxOf("zone", R"(<property name="min" value="0.1"/>)"));
    const LoadedLevel typed = load("typed", layers);
    EXPECT_EQ(spellFaults(typed), "");
    EXPECT_EQ(typed.level.lights.size(), 3U);
    EXPECT_EQ(exportLevel(typed.level, space / "typed"), exportLevel(load("plain", layers).level, space / "plain"));
}

TEST_F(TiledTypes, EveryMemberSetsItsKeyAsAPlainPropertyDoes) {
    const std::map<std::string, std::string> texts{
        {"cycle_colors", "red blue"}, {"route_points", "0,0 5,5"}, {"group", "hall"}, {"preset", "torch"},
        {"ignore", "flashing"},       {"opening", "4 9"},          {"hours", "3 4"},  {"states", "dark"},
        {"flicker_seed", "7"}};
    for (const std::string className : {"light", "wall", "area", "zone"}) {
        const auto levelOf = [&](const std::string& folder, std::string elements) {
            if (className == "zone" && elements.find(R"("min")") == std::string::npos)
                elements += R"(<property name="min" value="0"/>)";
            const LoadedLevel loaded =
                load(folder, objectLayer(className == "wall" ? "walls" : "things", boxOf(className, elements)));
            EXPECT_TRUE(loaded) << spellFaults(loaded);
            const std::string text = exportLevel(loaded.level, space / folder);
            EXPECT_EQ(text.find(R"("data")"), std::string::npos) << text;
            return loaded.origins.lights.empty() || loaded.origins.lights[0].ignoredRules.empty() ? text : "ignores";
        };
        const std::string untouched = levelOf("typed", "");
        const nlohmann::json members = typeNamed(className)["members"];
        EXPECT_GE(members.size(), 3U);
        for (const nlohmann::json& member : members) {
            const std::string name = member["name"];
            SCOPED_TRACE(name);
            const std::string enumName = member.value("propertyType", "");
            std::vector<std::string> values{texts.contains(name) ? texts.at(name) : "0.75"};
            if (member["type"] == "color") values = {"#80ff4020"};
            if (!enumName.empty()) values = typeNamed(enumName)["values"].get<std::vector<std::string>>();
            bool isSet = false;
            for (const std::string& value : values) {
                if (value.empty()) continue;
                const auto property = [&](const std::string& type, const std::string& more) {
                    return fmt::format(R"(<property name="{}" type="{}" value="{}" {}/>)", name, type, value, more);
                };
                const std::string type = member["type"];
                const std::string plainType = value == "true" || value == "false" ? "bool"
                                              : parseNumber(value)                ? "float"
                                                                                  : type;
                const std::string typed = levelOf("typed", property(type, "propertytype=\"" + enumName + '"'));
                EXPECT_EQ(typed, levelOf("plain", property(plainType, ""))) << value;
                isSet = isSet || typed != untouched;
            }
            EXPECT_TRUE(isSet);
        }
    }
}

}  // namespace
}  // namespace lightbake::test
