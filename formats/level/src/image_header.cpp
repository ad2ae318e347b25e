#include <cmath>
#include <lightbake/image_header.hpp>
#include <limits>
#include <sstream>

namespace lightbake {
namespace {

std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
    return value;
}

Point pointOfSides(std::uint32_t width, std::uint32_t height) {
    return {static_cast<double>(width), static_cast<double>(height)};
}

/// Skips segments up to the start of the frame.
Point jpegSize(std::istream& stream) {
    constexpr int maxSegments = 65'536;
    stream.clear();
    stream.seekg(2);
    // Decoders skip stray bytes between segments.
    for (int i = 0; i < maxSegments && stream.ignore(std::numeric_limits<std::streamsize>::max(), 0xff); ++i) {
        if (stream.peek() == 0xff) continue;  // A fill byte.
        const int marker = stream.get();
        std::string head(7, '\0');
        if (!stream.read(head.data(), 7)) break;
        const bool startsFrame = (marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
        if (startsFrame) return pointOfSides(bigEndian(head.substr(5, 2)), bigEndian(head.substr(3, 2)));
        stream.seekg(std::streamoff{bigEndian(head.substr(0, 2))} - 7, std::ios::cur);
    }
    return {};
}

}  // namespace

bool isAseprite(std::string_view start) {
    if (start.size() < 14 || start.substr(4, 2) != "\xe0\xa5") return false;
    // A JPEG may have those two bytes there, as the length of its first segment.
    const std::uint32_t depth = littleEndian(start.substr(12, 2));
    return depth == 8 || depth == 16 || depth == 32;
}

Point sizeInHeader(std::istream& stream) {
    std::string bytes(30, '\0');
    stream.read(bytes.data(), 30);
    const std::string_view head = bytes;
    const auto little = [&](std::size_t at, std::size_t count) { return littleEndian(head.substr(at, count)); };
    if (isAseprite(head)) return pointOfSides(little(8, 2), little(10, 2));
    if (head.starts_with("\x89PNG") && head.substr(12, 4) == "IHDR")
        return pointOfSides(bigEndian(head.substr(16, 4)), bigEndian(head.substr(20, 4)));
    if (head.starts_with("\xff\xd8")) return jpegSize(stream);
    if (head.starts_with("GIF8")) return pointOfSides(little(6, 2), little(8, 2));
    if (head.starts_with("BM")) {
        if (little(14, 4) == 12) return pointOfSides(little(18, 2), little(20, 2));
        // A negative height says that the top row comes first.
        return {1.0 * little(18, 4), std::abs(1.0 * static_cast<std::int32_t>(little(22, 4)))};
    }
    const std::string_view webp = head.starts_with("RIFF") ? head.substr(8, 8) : "";
    if (webp == "WEBPVP8X") return pointOfSides(little(24, 3) + 1, little(27, 3) + 1);
    if (webp == "WEBPVP8L") return pointOfSides((little(21, 4) & 0x3fff) + 1, (little(21, 4) >> 14 & 0x3fff) + 1);
    if (webp == "WEBPVP8 ") return pointOfSides(little(26, 2) & 0x3fff, little(28, 2) & 0x3fff);
    return {};
}

Point sizeInHeader(std::string_view bytes) {
    // Only a JPEG can have its size past the first 30 bytes.
    std::istringstream stream(std::string(bytes.starts_with("\xff\xd8") ? bytes : bytes.substr(0, 30)));
    return sizeInHeader(stream);
}

std::vector<std::string_view> idatChunksOf(std::string_view png) {
    std::vector<std::string_view> parts;
    for (std::uint64_t at = 8; at + 8 < png.size(); at += std::uint64_t{12} + bigEndian(png.substr(at, 4))) {
        if (png.substr(at + 4, 4) == "IDAT") parts.push_back(png.substr(at + 8, bigEndian(png.substr(at, 4))));
    }
    return parts;
}

}  // namespace lightbake
