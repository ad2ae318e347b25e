#include <gtest/gtest.h>

#include <lightbake/text.hpp>
#include <random>

#include "aseprite_samples.hpp"
#include "image/png_writer.hpp"
#include "image/read.hpp"
#include "samples.hpp"
#include "support/failure.hpp"
#include "support/libpng.hpp"
#include "support/workspace.hpp"

namespace lightbake::test::ase {
namespace {

using Channels = std::vector<std::uint8_t>;
using testing::HasSubstr;

image::Image flattened(const std::string& bytes) {
    image::Budget budget;
    return image::decode(bytes, "art", budget);
}

Channels pixelsOf(const Header& header, const Chunks& chunks) {
    return flattened(file(header, chunks)).rgba;
}

std::string refusalOf(const std::string& bytes) {
    return failureOf([&] { flattened(bytes); });
}

std::string opaqueGreys(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += bytesOf({value, 255});
    return bytes;
}

/// Of a greyscale sprite.
Channels greysOf(Header header, const Chunks& chunks) {
    header.depth = 16;
    const Channels pixels = pixelsOf(header, chunks);
    Channels greys;
    for (std::size_t at = 0; at < pixels.size(); at += 4) greys.push_back(pixels[at]);
    return greys;
}

TEST(Aseprite, ReadsEveryColourMode) {
    for (const int type : {0, 2}) {
        EXPECT_EQ(pixelsOf({}, {layer(), cel({.type = type}, bytesOf({1, 2, 3, 4}))}), (Channels{1, 2, 3, 4}));
        EXPECT_EQ(pixelsOf({.depth = 16}, {layer(), cel({.type = type}, bytesOf({7, 9}))}), (Channels{7, 7, 7, 9}));
    }
    const Header indexed{.width = 2, .depth = 8, .transparentIndex = 1};
    const std::string both = cel({.width = 2}, bytesOf({0, 1}));
    const std::string colors = palette(bytesOf({1, 2, 3, 40, 5, 6, 7, 255}));
    const std::string oldColors = oldPalette(bytesOf({9, 8, 7, 6, 5, 4}));
    EXPECT_EQ(pixelsOf(indexed, {colors, oldColors, layer(), both}), (Channels{1, 2, 3, 40, 0, 0, 0, 0}));
    EXPECT_EQ(pixelsOf(indexed, {oldColors, layer(), both}), (Channels{9, 8, 7, 255, 0, 0, 0, 0}));
    // A background has no transparent index.
    EXPECT_EQ(pixelsOf(indexed, {oldColors, layer({.flags = 9}), both}), (Channels{9, 8, 7, 255, 6, 5, 4, 255}));
}

TEST(Aseprite, DrawsOnlyWhatTheFirstFrameShows) {
    const auto dot = [](int index) { return cel({.layer = index, .x = index}, opaqueGreys({10 + index})); };
    const Chunks chunks{layer(),
                        layer({.flags = 0}),
                        layer({.flags = 65}),  // The last is for reference.
                        layer({.flags = 0, .type = 1}),
                        layer({.type = 1, .childLevel = 1}),
                        layer({.childLevel = 2}),
                        layer({.type = 1}),
                        layer({.childLevel = 1}),
                        dot(0),
                        dot(1),
                        dot(2),
                        dot(5),
                        dot(7)};
    EXPECT_EQ(greysOf({.width = 8}, chunks), (Channels{10, 0, 0, 0, 0, 0, 0, 17}));
    EXPECT_EQ(flattened(file({.depth = 16}, {layer(), dot(0)}, {cel({}, opaqueGreys({99}))})).rgba[0], 10);
    EXPECT_EQ(greysOf({.width = 2}, {layer(), cel({.x = -2, .y = -1, .width = 3, .height = 3},
                                                  opaqueGreys({1, 2, 3, 4, 5, 6, 7, 8, 9}))}),
              (Channels{6, 0}));
}

TEST(Aseprite, AZIndexMovesACelPastHiddenLayersToo) {
    const auto topWith = [](int ofLower, int ofUpper) {
        return greysOf({}, {layer(), layer({.flags = 0}), layer(), cel({.zIndex = ofLower}, opaqueGreys({1})),
                            cel({.layer = 2, .zIndex = ofUpper}, opaqueGreys({2}))})[0];
    };
    EXPECT_EQ(topWith(1, 0), 2);
    EXPECT_EQ(topWith(2, 0), 1);
    EXPECT_EQ(topWith(0, -1), 2);
    EXPECT_EQ(topWith(0, -2), 1);
}

TEST(Aseprite, OpacitiesMultiplyWhereTheHeaderSaysTheyAreValid) {
    const Chunks chunks{layer({.type = 1, .opacity = 51}), layer({.childLevel = 1, .opacity = 85}),
                        cel({.layer = 1, .opacity = 150}, bytesOf({9, 9, 9, 255}))};
    EXPECT_EQ(pixelsOf({.flags = 0}, chunks)[3], 150);
    EXPECT_EQ(pixelsOf({.flags = 1}, chunks)[3], 50);
    EXPECT_EQ(pixelsOf({.flags = 3}, chunks)[3], 10);
}

TEST(Aseprite, TilesAreFlippedAndTransposed) {
    const Chunks chunks{
        tileset(2, 2, 2, opaqueGreys({9, 9, 9, 9, 1, 2, 3, 4})), layer({.type = 2}),
        tilemapCel({.x = -1, .width = 6}, {1, 0, 1 | 1U << 31, 1 | 1U << 30, 1 | 1U << 29, 1 | 5U << 29})};
    EXPECT_EQ(greysOf({11, 2}, chunks), (Channels{2, 0, 0, 2, 1, 3, 4, 1, 3, 3, 1,  //
                                                  4, 0, 0, 4, 3, 1, 2, 2, 4, 4, 2}));
}

TEST(Aseprite, SeparableBlendModesFollowTheirFormulas) {
    using Formula = double (*)(double, double);
    constexpr Formula hardLight = [](double b, double s) { return s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s); };
    const std::vector<std::pair<int, std::function<double(double, double)>>> modes{
        {1, [](double b, double s) { return b * s; }},
        {2, [](double b, double s) { return b + s - b * s; }},
        {3, [](double b, double s) { return hardLight(s, b); }},
        {4, [](double b, double s) { return std::min(b, s); }},
        {5, [](double b, double s) { return std::max(b, s); }},
        {6, [](double b, double s) { return b / (1 - s); }},
        {7, [](double b, double s) { return 1 - (1 - b) / s; }},
        {8, hardLight},
        {10, [](double b, double s) { return std::abs(b - s); }},
        {11, [](double b, double s) { return b + s - 2 * b * s; }},
        {12, [](double, double s) { return s; }},  // Greyscale has no hue.
        {16, [](double b, double s) { return b + s; }},
        {17, [](double b, double s) { return b - s; }},
        {18, [](double b, double s) { return b / s; }}};
    std::mt19937 random(1);
    for (const auto& [mode, formula] : modes) {
        for (int i = 0; i < 30; ++i) {
            const int under = 1 + static_cast<int>(random() % 254);
            const int over = 1 + static_cast<int>(random() % 254);
            const Chunks chunks{layer(), layer({.blend = mode}), cel({}, opaqueGreys({under})),
                                cel({.layer = 1}, opaqueGreys({over}))};
            EXPECT_NEAR(greysOf({}, chunks)[0], 255 * std::clamp(formula(under / 255.0, over / 255.0), 0.0, 1.0), 1.01)
                << mode;
        }
    }
}

TEST(Aseprite, RefusesWhatItWouldMisread) {
    const std::string red = bytesOf({255, 0, 0, 255});
    const std::string whole = file({}, {layer(), cel({}, red)});
    for (std::size_t size = 14; size < whole.size(); ++size)
        EXPECT_THAT(refusalOf(whole.substr(0, size)), HasSubstr("cut off")) << size;
    const std::vector<std::pair<Chunks, const char*>> cases{
        {{layer(), cel({.width = 2}, red)}, "fewer pixels"},
        {{layer(), cel({}, red + red)}, "more pixels"},
        {{layer(), cel({.layer = 1}, red)}, "a layer that is not there"},
        {{layer({.childLevel = 1})}, "a group that is not there"},
        {{layer({.blend = 19})}, "unknown blend mode"},
        {{layer({.type = 3})}, "unknown kind"},
        {{layer({.type = 2}), tilemapCel({}, {1})}, "has no tileset"},
        {{tileset(2, 1, 1, ""), layer({.type = 2}), tilemapCel({}, {1})}, "in another file"}};
    for (const auto& [chunks, cause] : cases) EXPECT_THAT(refusalOf(file({}, chunks)), HasSubstr(cause));
    EXPECT_THAT(refusalOf(file({.depth = 8}, {layer()})), HasSubstr("no palette"));
}

TEST(Aseprite, LimitsAreMetBeforeAnyPixelIsInflated) {
    const auto inspected = [](const Header& header, const Chunks& chunks) {
        return failureOf([&] { static_cast<void>(image::readInfo(file(header, chunks), "art")); });
    };
    EXPECT_EQ(inspected({32768, 16384}, {layer()}), "none");
    EXPECT_THAT(inspected({32768, 16385}, {layer()}), isPastTheLimitOn("2048 MiB"));
    EXPECT_EQ(inspected({}, {layer(), cel({.width = 32768, .height = 32768}, "")}), "none");
    EXPECT_THAT(inspected({}, {layer(), cel({.width = 32768, .height = 32769}, "")}), isPastTheLimitOn("pixels"));
    EXPECT_THAT(inspected({}, {tileset(-1, 65535, 65535, "x"), layer({.type = 2}), tilemapCel({}, {1})}),
                isPastTheLimitOn("pixels"));
    EXPECT_EQ(inspected({}, Chunks(65536, layer())), "none");
    EXPECT_THAT(inspected({}, Chunks(65537, layer())), isPastTheLimitOn("layers"));
    Chunks groups;
    for (int depth = 0; depth <= 64; ++depth) groups.push_back(layer({.type = 1, .childLevel = depth}));
    EXPECT_EQ(inspected({}, groups), "none");
    groups.push_back(layer({.childLevel = 65}));
    EXPECT_THAT(inspected({}, groups), isPastTheLimitOn("deep"));
}

TEST(Aseprite, StandsWhereverAPngDoes) {
    const Workspace space;
    image::Image art = grainyPicture(32, 16, false, 40);
    for (int y = 0; y < 16; ++y) std::fill(art.rows().at(8, y), art.rows().at(32, y), y < 8 ? 0 : 255);
    space.write("png/art.png", image::encodePng(art.rows(), true));
    space.write("ase/art.ase",
                file({32, 16}, {layer(), cel({.width = 32, .height = 16}, {art.rgba.begin(), art.rgba.end()})}));
    std::vector<std::string> results;
    for (const std::string kind : {"png", "ase"}) {
        const auto write = [&](const char* name, std::string text) {
            for (std::size_t at = text.find('?'); at != std::string::npos; at = text.find('?'))
                text.replace(at, 1, "art." + kind);
            space.write(std::filesystem::path(kind) / name, text);
        };
        write("a.json", R"({"background": "?", "size": [32, 17], "walls": [{"mask": "?"}],
            "lights": [{"x": 20, "y": 3, "shape": "?", "radius": 30}]})");
        write("b.tmx", R"(<map orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
            <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="?"/></tileset>
            <layer name="floor" width="2" height="1"><data encoding="csv">2,1</data></layer></map>)");
        const Outcome outcome = space.run(
            "lightbake preview a.json -o a.png && lightbake preview b.tmx -o b.png && "
            "lightbake init art." +
                kind + " && lightbake preview art.lights.json -o c.png",
            {.folder = kind});
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_THAT(space.run("lightbake validate a.json", {.folder = kind}).out, HasSubstr("32 by 16"));
        results.push_back(space.read(kind + "/a.png") + space.read(kind + "/b.png") + space.read(kind + "/c.png"));
    }
    EXPECT_TRUE(results[0] == results[1]);
}

TEST(Aseprite, AnLdtkTileFromALaterFrameIsAnError) {
    const Workspace space;
    space.write("set.aseprite", file({.depth = 16}, {layer(), cel({}, opaqueGreys({7}))}, {cel({}, opaqueGreys({9}))}));
    const auto previewOf = [&space](const std::string& source) {
        space.write("map.ldtk", R"({"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 2}],
            "tilesets": [{"uid": 1, "tileGridSize": 1, "relPath": "set.aseprite"}]},
            "levels": [{"identifier": "L", "pxWid": 1, "pxHei": 1, "layerInstances": [{"__identifier": "Floor",
            "__type": "Tiles", "__gridSize": 1, "__cWid": 1, "__cHei": 1, "layerDefUid": 2, "__tilesetDefUid": 1,
            "gridTiles": [{"px": [0, 0], "src": )" +
                                    source + "}]}]}]}");
        return space.run("lightbake preview map.ldtk --unlit -o map.png");
    };
    const Outcome first = previewOf("[0, 0]");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_EQ(decodeWithLibpng(space.read("map.png")).rgba[0], 7);
    const Outcome second = previewOf("[1, 0]");
    EXPECT_EQ(second.status, 1);
    EXPECT_THAT(second.err, HasSubstr(R"(outside the first frame of "set.aseprite")"));
}

TEST(Aseprite, PublicFilesMatchTheirAuthorsExports) {
    const std::filesystem::path folder = corpusFolder() / "aseprite-asefile/tests/data";
    if (corpusFolder().empty() || !exists(folder)) GTEST_SKIP() << "needs aseprite-asefile in LIGHTBAKE_CORPUS";
    int compared = 0;
    for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
        if (path.extension() != ".aseprite") continue;
        const std::string name = pathToText(path.stem());
        const image::Image ours = flattened(readFile(path));
        std::filesystem::path exported = folder / (name + "_01.png");
        if (!exists(exported)) exported = folder / (name + ".png");
        // Those two show a tileset, and the result of a function of that library.
        if (!exists(exported) || name == "tileset" || name == "util_extrude") continue;
        const image::Image theirs = decodeWithLibpng(readFile(exported));
        ASSERT_EQ(ours.rgba.size(), theirs.rgba.size()) << name;
        int wrong = 0;
        for (std::size_t at = 0; at < ours.rgba.size(); at += 4) {
            const bool isClear = ours.rgba[at + 3] == 0 && theirs.rgba[at + 3] == 0;
            wrong += isClear || std::equal(&ours.rgba[at], &ours.rgba[at] + 4, &theirs.rgba[at]) ? 0 : 1;
        }
        // These were exported before Aseprite mended its hue and saturation for colours with two equal channels.
        const bool hasOldFault = name == "blend_hue" || name == "blend_saturation";
        if (name == "blend_saturation_bug") continue;  // It shows nothing else.
        EXPECT_LE(wrong, hasOldFault ? 300 : 0) << name;
        ++compared;
    }
    EXPECT_GE(compared, 30);
}

}  // namespace
}  // namespace lightbake::test::ase
