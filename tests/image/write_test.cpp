#include <gtest/gtest.h>
#include <zlib.h>

#include <utility>

#include "image/adler_kernels.hpp"
#include "image/huffman.hpp"
#include "image/png_writer.hpp"
#include "samples.hpp"
#include "support/libpng.hpp"
#include "support/vector_widths.hpp"
#include "support/workspace.hpp"

namespace lightbake::test {
namespace {

TEST(WritePng, LibpngReadsItBackAndEveryVectorWidthGivesTheSameBytes) {
    const Workspace workspace;
    for (const auto& size : std::vector<std::pair<int, int>>{{1, 1}, {1, 300}, {17, 2}, {333, 140}, {9001, 17}}) {
        for (const int grain : {0, 3, 14, 255}) {
            image::Image picture = grainyPicture(size.first, size.second, grain % 2 == 1, grain);
            const std::string file = image::encodePng(picture.rows(), picture.alpha);
            const image::Image found = decodeWithLibpng(file);
            const std::string name =
                std::to_string(size.first) + "x" + std::to_string(size.second) + "-" + std::to_string(grain);
            EXPECT_TRUE(found.info() == picture.info() && found.rgba == picture.rgba) << name;
            atEveryVectorWidth([&] { EXPECT_TRUE(image::encodePng(picture.rows(), picture.alpha) == file) << name; });
            workspace.write(name + ".png", file);
        }
    }
    if (isPosix) {
        const Outcome checked = workspace.runShell("pngcheck -q *.png");
        EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
    }
}

TEST(WritePng, FlatAndRepeatingPicturesComeOutSmall) {
    image::Image tile = grainyPicture(32, 32, false, 40);
    image::Image tiled = grainyPicture(2048, 128, false, 0);
    EXPECT_LT(image::encodePng(tiled.rows(), false).size(), tiled.rgba.size() / 100);
    for (int i = 0; i < 64 * 4; ++i) copyRows(tile.rows(), tiled.rows().part({i % 64 * 32, i / 64 * 32, 32, 32}));
    EXPECT_LT(image::encodePng(tiled.rows(), false).size(), tiled.rgba.size() / 10);
}

std::vector<std::uint8_t> inflatedByZlib(std::vector<std::uint8_t> block, std::size_t room) {
    std::vector<std::uint8_t> bytes(room);
    z_stream stream{.next_in = block.data(),
                    .avail_in = static_cast<uInt>(block.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(room)};
    inflateInit2(&stream, -15);
    EXPECT_EQ(inflate(&stream, Z_SYNC_FLUSH), Z_OK);
    inflateEnd(&stream);
    bytes.resize(stream.total_out);
    return bytes;
}

TEST(WritePng, ACodeWritesAnyBytesWhateverItWasFittedTo) {
    // Counts that grow as Fibonacci's numbers do make a tree deeper than deflate allows, and a long code for zero.
    std::vector<std::uint8_t> skewed;
    for (int value = 1, count = 300, next = 490; value < 10; ++value, next += std::exchange(count, next)) {
        skewed.insert(skewed.end(), count, static_cast<std::uint8_t>(value));
    }
    std::vector<std::uint8_t> runs;
    for (int length = 0; length < 600; ++length) {
        runs.insert(runs.end(), length, 0);
        runs.insert(runs.end(), 1 + length % 11, static_cast<std::uint8_t>(length));
    }
    for (const auto& sample : {skewed, runs, {}}) {
        const auto code = image::HuffmanCode::fittedTo(sample);
        for (const auto& bytes : {skewed, runs}) {
            atEveryVectorWidth([&] {
                std::vector<std::uint8_t> block(image::HuffmanCode::maxSizeOf(bytes.size()));
                block.resize(code.writeBlock(bytes, block.data()));
                EXPECT_TRUE(inflatedByZlib(block, bytes.size() + 1) == bytes);
                EXPECT_TRUE(sample != runs || bytes != runs || block.size() < runs.size() / 10);
            });
        }
    }
}

TEST(WritePng, TheChecksumIsZlibsEvenWhereSumsAreLargest) {
    const std::vector<std::uint8_t> full(100'003, 255);
    for (const auto& bytes : {full, grainyPicture(99, 99, true, 255).rgba}) {
        for (const std::uint32_t start : {1U, 0xFFF0FFF0U}) {
            atEveryVectorWidth(
                [&] { EXPECT_EQ(image::adlerOf(start, bytes), adler32_z(start, bytes.data(), bytes.size())); });
        }
    }
}

}  // namespace
}  // namespace lightbake::test
