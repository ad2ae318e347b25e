#include "aseprite_samples.hpp"

#include "samples.hpp"

namespace lightbake::test::ase {
namespace {

std::string words(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
    return bytes;
}

std::string dword(std::uint64_t value) {
    return words({static_cast<std::uint16_t>(value), static_cast<std::uint16_t>(value >> 16)});
}

std::string zeros(std::size_t count) {
    std::string bytes(count, '\0');
    return bytes;
}

std::string chunk(int type, const std::string& data) {
    return dword(data.size() + 6) + words({type}) + data;
}

std::string frame(const Chunks& chunks) {
    std::string data;
    for (const std::string& part : chunks) data += part;
    return dword(data.size() + 16) + words({0xf1fa, 0xffff, 100, 0}) + dword(chunks.size()) + data;
}

std::string celWith(const Cel& fields, const std::string& data) {
    return chunk(0x2005, words({fields.layer, fields.x, fields.y}) + bytesOf({fields.opacity}) +
                             words({fields.type, fields.zIndex}) + zeros(5) + words({fields.width, fields.height}) +
                             data);
}

}  // namespace

std::string bytesOf(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) bytes += static_cast<char>(value);
    return bytes;
}

std::string layer(const Layer& fields) {
    return chunk(0x2004, words({fields.flags, fields.type, fields.childLevel, 0, 0, fields.blend}) +
                             dword(fields.opacity) + words({3}) + "art" + (fields.type == 2 ? dword(0) : ""));
}

std::string cel(const Cel& fields, const std::string& pixels) {
    return celWith(fields, fields.type == 0 ? pixels : zlibStream(pixels));
}

std::string tilemapCel(Cel fields, const std::vector<std::uint32_t>& tiles) {
    std::string entries;
    for (const std::uint32_t tile : tiles) entries += dword(tile);
    fields.type = 3;
    return celWith(fields, words({32}) + dword(0x1fffffff) + dword(1U << 31) + dword(1U << 30) + dword(1U << 29) +
                               zeros(10) + zlibStream(entries));
}

std::string tileset(int count, int width, int height, const std::string& pixels) {
    const std::string stream = zlibStream(pixels);
    return chunk(0x2023, dword(0) + dword(pixels.empty() ? 5 : 6) + dword(count) + words({width, height, 1}) +
                             zeros(16) + (pixels.empty() ? zeros(8) : dword(stream.size()) + stream));
}

std::string palette(const std::string& rgba) {
    std::string data = dword(rgba.size() / 4) + dword(0) + dword(rgba.size() / 4 - 1) + zeros(8);
    for (std::size_t at = 0; at < rgba.size(); at += 4) data += words({1}) + rgba.substr(at, 4) + words({1}) + 'n';
    return chunk(0x2019, data);
}

std::string oldPalette(const std::string& rgb) {
    return chunk(0x0004, words({1}) + bytesOf({0, static_cast<int>(rgb.size() / 3)}) + rgb);
}

std::string file(const Header& header, const Chunks& firstFrame, const Chunks& secondFrame) {
    const std::string frames = frame(firstFrame) + (secondFrame.empty() ? "" : frame(secondFrame));
    return dword(frames.size() + 128) +
           words({0xa5e0, secondFrame.empty() ? 1 : 2, header.width, header.height, header.depth}) +
           dword(header.flags) + zeros(10) + dword(header.transparentIndex) + zeros(96) + frames;
}

}  // namespace lightbake::test::ase
