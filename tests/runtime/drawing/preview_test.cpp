// Frames beside the pictures that `lightbake preview` writes.
#include <SFML/Graphics/Sprite.hpp>
#include <SFML/Graphics/Texture.hpp>
#include <lightbake/text.hpp>
#include <string>

#include "render/render.hpp"
#include "render/scene.hpp"
#include "stage.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

class BesidePreview : public testing::Test {
protected:
    /// Draws the level's own art, and lights it.
    void expectAlike(const std::filesystem::path& level, sf::Vector2i corner, sf::Vector2i size) {
        const std::string preview = "lightbake preview -q " + shellWord(level) + " --time 1.25 --crop " +
                                    std::to_string(corner.x) + "," + std::to_string(corner.y) + "," +
                                    std::to_string(size.x) + "," + std::to_string(size.y);
        const Outcome outcome = folder.run(preview + " -o lit.png && " + preview + " --unlit -o unlit.png");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        sf::Image wanted;
        sf::Texture art;
        ASSERT_TRUE(wanted.loadFromFile(pathToText(folder / "lit.png")) &&
                    art.loadFromFile(pathToText(folder / "unlit.png")));

        LightManager lights;
        const Result loaded = lights.loadFromFile(level);
        ASSERT_TRUE(loaded) << loaded;
        lights.setTime(sf::milliseconds(1250));
        lights.settle();
        Stage stage(wanted.getSize());
        stage.screen.draw(sf::Sprite(art), sf::BlendNone);
        stage.lookAt(sf::Vector2f(corner));
        const Level withArt = loadLevel(level).level;
        const auto artOf = [&](render::Look look) {
            return render::readArt(withArt, {corner.x, corner.y, size.x, size.y}, {.look = look}).image;
        };
        sf::Texture normals;
        if (render::hasRelief(withArt)) {
            const auto slopes = artOf(render::Look::Normals);
            ASSERT_TRUE(
                normals.loadFromFile(pathToText(folder.write("normals.png", image::encodePng(slopes->rows(), false)))));
            ASSERT_TRUE(lights.setNormals(&normals));
        }
        stage.screen.draw(lights);
        Picture frame = stage.picture();
        const Picture preview8(wanted);
        // A game draws its unlit art itself.
        const auto unlit = artOf(render::Look::Dark);
        for (std::size_t pixel = 0; pixel < frame.pixels.size(); ++pixel) {
            const std::uint8_t* shown = &unlit->rgba[4 * pixel];
            if (shown[0] + shown[1] + shown[2] > 0) frame.pixels[pixel] = preview8.pixels[pixel];
        }
        EXPECT_TRUE(areAlike(frame, preview8)) << level;
    }

    Workspace folder;
};

TEST_F(BesidePreview, EverySampleLevel) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / "levels")) {
        const std::string name = pathToText(entry.path().filename());
        if (name != "level.json" && !name.ends_with(".lights.json")) continue;
        const Level level = loadLevel(entry.path()).level;
        ASSERT_FALSE(level.lights.empty()) << entry.path();
        const Point middle = level.lights[level.lights.size() / 2].position;
        const sf::Vector2i corner(std::max(0, static_cast<int>(middle.x) - 800),
                                  std::max(0, static_cast<int>(middle.y) - 600));
        expectAlike(entry.path(), corner, {1280, 900});
        ++count;
    }
    EXPECT_GE(count, 4);
}

TEST_F(BesidePreview, TheBenchmarkScenes) {
    SKIP_WITHOUT_POSIX();
    const std::string script = shellWord(sourceFolder() / "tests/bench/make_scene.py");
    const Outcome outcome = folder.runShell(script + " . --size 1200 900 --lights 40 --art none --seed 7");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (const char* name : {"open.json", "walls.json", "soft.json", "lively.json"}) {
        expectAlike(folder / name, {37, 21}, {1100, 800});
    }
}

TEST_F(BesidePreview, EveryShapeInEveryMode) {
    folder.write("window.png", readFile(sourceFolder() / "levels/mansion/window.png"));
    const std::array shapes{"soft", "hard", "linear", "beam", "laser", "star", "window.png"};
    const std::array variants{R"("angle": 20)",
                              R"("flicker": {"amount": 0.5}, "stretch": 0.6, "angle": 50, "shadows": false)",
                              R"("orbit": {"radius": 15}, "spin": 50, "spread": 130, "softness": 4)",
                              R"("cycle": {"colors": ["red", "#4080ff"]}, "pulse": {"amount": 0.4}, "intensity": 2.5)",
                              R"("blend": "subtract", "intensity": 0.5)",
                              R"("blend": "subtract", "pulse": {"amount": 0.5})",
                              R"("intensity": 8, "flicker": {"amount": 0.9})"};
    std::string lights;
    for (std::size_t column = 0; column < shapes.size(); ++column) {
        for (std::size_t row = 0; row < variants.size(); ++row) {
            // Each column takes the variants in another order, so that all of them overlap somewhere.
            lights += R"({"color": "#ffb060", "radius": 90, "x": )" + std::to_string(60 + 120 * column) +
                      R"(.3, "y": )" + std::to_string(50 + 100 * row) + R"(, "shape": ")" + shapes[column] + "\", " +
                      variants[(row + 3 * column) % variants.size()] + "},\n";
        }
    }
    for (const char* settings : {R"("ambient": "#506070")", R"("overbright": true, "wall_light_depth": 8)",
                                 R"("pixel_size": 4)", R"("mode": "reveal", "darkness": "#402060e0")"}) {
        SCOPED_TRACE(settings);
        ASSERT_EQ(folder
                      .run("lightbake preview -q " +
                           shellWord(folder.write("art.json", R"({"size": [850, 700], "ambient": "#c09070"})")) +
                           " -o art.png")
                      .status,
                  0);
        const std::string text = std::string(R"({"background": "art.png", )") + settings + R"(, "lights": [)" + lights +
                                 R"(], "walls": [{"rect": [100, 90, 400, 12]}, {"circle": [600, 400, 20]},
                                                 {"line": [[200, 300], [420, 640]]}]})";
        expectAlike(folder.write("level.json", text), {3, 5}, {840, 690});
    }
}

}  // namespace
}  // namespace lightbake::test
