#include <gtest/gtest.h>
#include <stb_image.h>

#include <lightbake/limits.hpp>
#include <map>

#include "image/read.hpp"
#include "samples.hpp"
#include "support/failure.hpp"
#include "support/libpng.hpp"
#include "support/vector_widths.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

using image::Image;

Image decodeBytes(std::string_view bytes) {
    image::Budget budget;
    return image::decode(bytes, "art", budget);
}

std::string faultIn(std::string_view bytes) {
    return failureOf([&] { decodeBytes(bytes); });
}

int largestDifference(const std::vector<std::uint8_t>& found, const std::uint8_t* expected) {
    int largest = 0;
    for (std::size_t i = 0; i < found.size(); ++i) largest = std::max(largest, std::abs(found[i] - expected[i]));
    return largest;
}

std::map<std::string, std::string> oneFileOfEachKind() {
    const Image picture = grainyPicture(41, 37, true, 20);
    return {{"rgb png", randomPng(41, 37, {2, 8}, 1)},
            {"palette png", randomPng(41, 37, {3, 2, true}, 2)},
            {"16-bit png", randomPng(41, 37, {0, 16}, 3)},
            {"16-bit png with a transparent colour", randomPng(41, 37, {2, 16, true}, 5)},
            {"interlaced png", randomPng(41, 37, {0, 8, false, true}, 4)},
            {"jpeg", jpegOf(picture, JpegKind::Baseline)},
            {"progressive jpeg", jpegOf(picture, JpegKind::Progressive)},
            {"bmp", bmpOf(picture)},
            {"lossless webp", webpOf(picture, true)},
            {"lossy webp", webpOf(picture, false)}};
}

TEST(ReadImage, EveryKindOfPngMatchesLibpngAtEveryVectorWidth) {
    const std::map<int, std::vector<int>> depthsByColorType{
        {0, {1, 2, 4, 8, 16}}, {2, {8, 16}}, {3, {1, 2, 4, 8}}, {4, {8, 16}}, {6, {8, 16}}};
    std::vector<PngKind> kinds;
    for (const auto& [colorType, depths] : depthsByColorType) {
        for (const int depth : depths) {
            for (const bool interlaced : {false, true}) {
                kinds.push_back({colorType, depth, false, interlaced});
                if (colorType < 4) kinds.push_back({colorType, depth, true, interlaced});
            }
        }
    }
    const std::vector<std::pair<int, int>> sizes = {{1, 1}, {1, 40}, {3, 17}, {19, 16}, {20, 33}, {131, 70}};
    unsigned seed = 0;
    for (const PngKind& kind : kinds) {
        for (const auto& size : sizes) {
            const std::string file = randomPng(size.first, size.second, kind, ++seed);
            const Image expected = decodeWithLibpng(file);
            atEveryVectorWidth([&] {
                const Image found = decodeBytes(file);
                EXPECT_TRUE(found.info() == expected.info() && found.rgba == expected.rgba) << "seed " << seed;
            });
        }
    }
}

TEST(ReadImage, OddChunksMeanTheSameWhetherOrNotAPngIsInterlaced) {
    using namespace std::string_literals;
    struct Case {
        PngKind kind;
        std::string chunks;
        std::string pixel;
        std::vector<std::uint8_t> expected;
    };
    std::string notes;
    for (int i = 0; i < 1100; ++i) notes += pngChunk("tEXt", "Comment\0note"s);
    const std::string palette = pngChunk("PLTE", "\1\2\3");
    const std::vector<Case> cases{
        {{0, 8}, notes, "\7", {7, 7, 7, 255}},
        // The bits of a transparent colour above the picture's depth do not count.
        {{0, 4}, pngChunk("tRNS", "\1\x13"), "\x3f", {51, 51, 51, 0}},
        {{2, 8}, pngChunk("tRNS", "\7\1\7\2\7\3"), "\1\2\3", {1, 2, 3, 0}},
        // All sixteen do.
        {{0, 16}, pngChunk("tRNS", "\1\2"), "\1\2", {1, 1, 1, 0}},
        {{0, 16}, pngChunk("tRNS", "\1\2"), "\1\3", {1, 1, 1, 255}},
        {{2, 16}, pngChunk("tRNS", "\1\2\3\4\5\6"), "\1\2\3\4\5\6", {1, 3, 5, 0}},
        {{2, 16}, pngChunk("tRNS", "\1\2\3\4\5\6"), "\1\2\3\4\5\7", {1, 3, 5, 255}},
        // An index past the palette is opaque black.
        {{3, 8}, palette + pngChunk("tRNS", "\7\7"), "\1", {0, 0, 0, 255}},
        {{3, 1}, pngChunk("PLTE", "\1\2\3\4\5\6\7\7\7"), "\x80", {4, 5, 6, 255}},
        {{2, 8}, pngChunk("PLTE", "\7"), "\1\2\3", {1, 2, 3, 255}},
    };
    for (Case odd : cases) {
        for (const bool interlaced : {false, true}) {
            odd.kind.interlaced = interlaced;
            const std::string pixels = pngChunk("IDAT", zlibStream('\0' + odd.pixel));
            EXPECT_EQ(decodeBytes(pngStart(1, 1, odd.kind) + odd.chunks + pixels + pngChunk("IEND", "")).rgba,
                      odd.expected)
                << "colour type " << odd.kind.colorType << ", depth " << odd.kind.depth << ", interlaced "
                << interlaced;
        }
    }
}

TEST(ReadImage, PngSuiteMatchesLibpng) {
    if (corpusFolder().empty()) GTEST_SKIP() << "LIGHTBAKE_CORPUS is not set";
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(corpusFolder() / "pngsuite/png")) {
        image::Budget budget;
        EXPECT_TRUE(image::decode(entry.path(), budget).rgba == decodeWithLibpng(readFile(entry.path())).rgba) << entry;
        ++count;
    }
    EXPECT_GT(count, 150);
}

TEST(ReadImage, JpegLooksAsItDoesInSfml) {
    const Image picture = grainyPicture(70, 45, true, 3);
    for (const JpegKind kind : {JpegKind::Baseline, JpegKind::Progressive, JpegKind::Cmyk}) {
        const std::string file = jpegOf(picture, kind);
        image::Info size;
        stbi_uc* expected = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                                  static_cast<int>(file.size()), &size.width, &size.height, nullptr, 4);
        const Image found = decodeBytes(file);
        ASSERT_EQ(found.info(), size);
        EXPECT_LE(largestDifference(found.rgba, expected), 3);
        stbi_image_free(expected);
    }
}

TEST(ReadImage, AJpegCannotRepeatItsScansWithoutEnd) {
    const std::string file = jpegOf(grainyPicture(8, 8, false, 0), JpegKind::Progressive);
    const std::size_t start = file.find("\xFF\xDA");
    std::string scan = file.substr(start, file.find("\xFF\xC4", start) - start);
    scan[13] = 0;  // Of a scan that gives all of its values' bits, libjpeg takes any number of copies.
    const auto withScans = [&](int count) {
        std::string repeated = file.substr(0, start);
        for (int i = 0; i < count; ++i) repeated += scan;
        return repeated + "\xFF\xD9";
    };
    EXPECT_EQ(faultIn(withScans(500)), "none");
    EXPECT_EQ(faultIn(withScans(501)), "bad-image: this image is damaged: it has over 500 scans");
}

TEST(ReadImage, BmpAndWebpKeepColourAndAlpha) {
    const Image picture = grainyPicture(33, 21, true, 50);
    for (const std::string& file : {bmpOf(picture), webpOf(picture, true)}) {
        EXPECT_EQ(image::readInfo(file, "art"), picture.info());
        EXPECT_TRUE(decodeBytes(file).rgba == picture.rgba);
    }
}

TEST(ReadImage, APartEqualsThatPartOfTheWholeAndTouchesNothingElse) {
    for (const auto& [name, file] : oneFileOfEachKind()) {
        Image whole = decodeBytes(file);
        for (const Region part : {Region{0, 0, 25, 20}, {7, 3, 30, 34}, {40, 35, 1, 2}}) {
            image::Budget budget;
            const auto source = image::openRows(file, name, budget);
            Image found{41, 37, true, std::vector<std::uint8_t>(whole.rgba.size(), 7)};
            Image expected = found;
            copyRows(whole.rows().part(part), expected.rows().part(part));
            image::Buffer fetched;
            for (int y = part.y; y < part.bottom(); y += 18) {
                const Region strip = part.clipped({0, y, 41, 18});
                source->fetch(strip, fetched);
                source->draw(strip, fetched, found.rows().part(strip));
            }
            source->finish();
            EXPECT_TRUE(found.rgba == expected.rgba) << name << " from " << part.x;
        }
    }
}

TEST(ReadImage, AFileThatIsCutOffAnywhereIsAnError) {
    const Workspace workspace;
    for (const auto& [name, file] : oneFileOfEachKind()) {
        for (std::size_t size = 0; size < file.size(); size += size < 80 || size + 40 > file.size() ? 1 : 23) {
            EXPECT_TRUE(faultIn(file.substr(0, size)).starts_with("bad-image")) << name << " at " << size;
        }
        EXPECT_EQ(image::checkWhole(workspace.write("whole", file)).width, 41) << name;
        EXPECT_EQ(image::checkWhole(workspace.write("longer", file + "notes")).width, 41) << name;
        const auto half = workspace.write("half", file.substr(0, file.size() / 2));
        EXPECT_EQ(failureOf([&] { image::checkWhole(half); }),
                  "bad-image: this image is cut off: the file ends too early")
            << name;
    }
}

TEST(ReadImage, DamageInAPngIsNamed) {
    const std::string start = pngStart(2, 2, {0, 8});
    const std::string rows("\0ab\0cd", 6);
    const std::string stream = zlibStream(rows);
    const std::string end = pngChunk("IEND", "");
    const auto flipped = [](std::string bytes) {
        bytes.back() ^= 1;
        return bytes;
    };
    const std::vector<std::pair<std::string, std::string>> cases = {
        {start + pngChunk("IDAT", stream) + end, "none"},
        {start + pngChunk("IDAT", zlibStream(rows + std::string(1 << 20, 0))) + end, "none"},
        {start + pngChunk("IDAT", stream + "padding after the stream") + end, "none"},
        {start + flipped(pngChunk("tEXt", "a")) + pngChunk("IDAT", stream) + end, "none"},
        {flipped(start) + pngChunk("IDAT", stream) + end, "checksum of its IHDR"},
        {start + flipped(pngChunk("IDAT", stream)) + end, "checksum of its IDAT"},
        {start + pngChunk("IDAT", flipped(stream)) + end, "checksum of its pixels"},
        {start + pngChunk("IDAT", stream.substr(0, stream.size() - 2)) + end, "end too early"},
        {start + pngChunk("IDAT", zlibStream(rows.substr(0, 5))) + end, "end too early"},
        {start + pngChunk("IDAT", zlibStream("\5" + rows.substr(1))) + end, "unknown filter"},
        {start + pngChunk("IDAT", rows) + end, "not a zlib stream"},
        {start + pngChunk("IDAT", "\x78\x01\xff\xff\xff\xff") + end, "do not decompress"},
        {start + end, "IEND comes before"},
        {start + pngChunk("IDAT", stream) + pngChunk("neWs", "") + end, "none"},
        {start + pngChunk("NEWs", "") + pngChunk("IDAT", stream) + end, "NEWs that can be neither read nor ignored"},
        {start + pngChunk("IDAT", stream) + pngChunk("NEWs", "") + end, "NEWs that can be neither read nor ignored"},
        {pngStart(2, 2, {3, 8}) + pngChunk("IDAT", stream) + end, "no palette"},
        {pngStart(2, 2, {2, 4}) + pngChunk("IDAT", stream) + end, "no kind of PNG"},
        {pngStart(0, 2, {0, 8}) + pngChunk("IDAT", stream) + end, "no pixels"},
        {"\x89PNG\n\x1a\n" + start.substr(8), "line ends"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"GIF89a", "not a PNG, JPEG, BMP, WebP or Aseprite"},
    };
    for (const auto& [file, cause] : cases)
        EXPECT_NE(faultIn(file).find(cause), std::string::npos) << cause << ": " << faultIn(file);
}

TEST(ReadImage, TheChecksumIsFoundWhereverAReadOfTheFileEnds) {
    constexpr int readSize = 128 << 10;
    const std::string emptyBlock("\0\0\0\xFF\xFF", 5);
    std::string padding;
    while (padding.size() < readSize) padding += emptyBlock;
    for (const int width : {1, 2, 3, 4, 5, 201, 202, 203, 204, 205}) {
        std::string row(1, 0);
        for (int x = 0; x < width; ++x) row += static_cast<char>(x * x % 23 + x / 50);
        // zlib stores the first, and codes the second with its fixed codes or, if it is long, with its own.
        for (const std::string& stream : {zlibStream(row, 0), zlibStream(row, 6)}) {
            for (std::size_t blocks = (readSize - stream.size()) / 5; blocks <= readSize / 5; ++blocks) {
                const std::string padded = std::string(stream).insert(2, padding, 0, 5 * blocks);
                const std::string file = pngStart(width, 1, {0, 8}) + pngChunk("IDAT", padded) + pngChunk("IEND", "");
                ASSERT_EQ(faultIn(file), "none") << width << " wide after " << blocks;
            }
        }
    }
}

TEST(ReadImage, LimitsHoldBeforeAnyPixelIsRead) {
    const auto headerOf = [](int width, int height) {
        return pngStart(width, height, {0, 1}) + pngChunk("IDAT", "\x78\x01");
    };
    EXPECT_EQ(image::readInfo(headerOf(limits::side, limits::side), "art").width, limits::side);
    EXPECT_TRUE(faultIn(headerOf(limits::side + 1, 1)).starts_with("limit-exceeded"));
    EXPECT_TRUE(faultIn(headerOf(1, limits::side + 1)).starts_with("limit-exceeded"));
    EXPECT_TRUE(faultIn(headerOf(32768, 16385)).starts_with("limit-exceeded"));

    const std::string small = randomPng(4, 4, {2, 8}, 1);
    image::Budget budget;
    budget.spend(limits::decodedImageBytes - 64, "others");
    EXPECT_EQ(image::decode(small, "art", budget).width, 4);
    EXPECT_TRUE(failureOf([&] { budget.spend(1, "art"); }).starts_with("limit-exceeded"));
    EXPECT_EQ(image::openRows(small, "streamed", budget)->info().width, 4);
}

TEST(ReadImage, NoCommandTakesALightThatTheGameCannotDecode) {
    const Workspace workspace;
    workspace.write("glow.png", webpOf(grainyPicture(8, 8, true, 5), true));
    workspace.write("art.json", R"({"background": "glow.png", "lights": [{"x": 4, "y": 4, "radius": 8}]})");
    workspace.write("light.json", R"({"lights": [{"x": 4, "y": 4, "shape": "glow.png"}]})");
    for (const std::string command : {"lightbake preview ", "lightbake validate ", "lightbake bake "}) {
        EXPECT_EQ(workspace.run(command + "art.json").status, 0) << command;
        const Outcome outcome = workspace.run(command + "light.json");
        EXPECT_EQ(outcome.status, 1) << command;
        EXPECT_NE((outcome.out + outcome.err).find("WebP"), std::string::npos) << command;
    }
}

TEST(ReadImage, AMissingFileAndAFolderAreErrors) {
    const Workspace workspace;
    EXPECT_TRUE(failureOf([&] { image::verify(workspace / "none.png"); }).starts_with("missing-file"));
    EXPECT_TRUE(failureOf([&] { image::verify(workspace.path()); }).starts_with("bad-image"));
}

}  // namespace
}  // namespace lightbake::test
