#include "overlay/font.hpp"

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#include <stb_truetype.h>
#include <utf8.h>

#include <cmath>
#include <map>
#include <mutex>
#include <tuple>

extern "C" const unsigned char lightbakeFont[];

namespace lightbake::overlay {
namespace {

/// Letters start on quarter pixels, which keeps small text evenly spaced.
constexpr int penSteps = 4;

const stbtt_fontinfo& builtInFont() {
    static const stbtt_fontinfo font = [] {
        stbtt_fontinfo read{};
        stbtt_InitFont(&read, lightbakeFont, 0);
        return read;
    }();
    return font;
}

float fontScale(int size) {
    return stbtt_ScaleForPixelHeight(&builtInFont(), static_cast<float>(size));
}

std::u32string lettersOf(std::string_view text) {
    return utf8::utf8to32(utf8::replace_invalid(text));
}

double advanceOf(char32_t letter, int size) {
    int advance = 0;
    stbtt_GetCodepointHMetrics(&builtInFont(), static_cast<int>(letter), &advance, nullptr);
    return advance * double{fontScale(size)};
}

Glyph rasterize(int letter, int size, int step) {
    const stbtt_fontinfo* font = &builtInFont();
    const float scale = fontScale(size);
    const float shift = static_cast<float>(step) / penSteps;
    Glyph glyph;
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBoxSubpixel(font, letter, scale, scale, shift, 0, &glyph.left, &glyph.top, &right, &bottom);
    glyph.width = right - glyph.left;
    glyph.height = bottom - glyph.top;
    glyph.coverage.resize(static_cast<std::size_t>(glyph.width) * glyph.height);
    stbtt_MakeCodepointBitmapSubpixel(font, glyph.coverage.data(), glyph.width, glyph.height, glyph.width, scale, scale,
                                      shift, 0, letter);
    // Blending sRGB values thins pale letters on a dark ground.
    for (std::uint8_t& share : glyph.coverage) share = static_cast<std::uint8_t>(255 * std::pow(share / 255.0, 0.75));
    int ascent = 0;
    stbtt_GetFontVMetrics(font, &ascent, nullptr, nullptr);
    glyph.top += static_cast<int>(std::lround(ascent * double{scale}));
    return glyph;
}

const Glyph& glyphOf(char32_t letter, int size, int step) {
    static std::mutex mutex;
    static std::map<std::tuple<char32_t, int, int>, Glyph> glyphs;
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = glyphs.try_emplace({letter, size, step});
    if (isNew) entry->second = rasterize(static_cast<int>(letter), size, step);
    return entry->second;
}

std::size_t lettersThatFit(std::u32string_view letters, int size, double width) {
    std::size_t count = 0;
    while (count < letters.size() && (width -= advanceOf(letters[count], size)) > -1e-6) ++count;
    return count;
}

}  // namespace

std::vector<PlacedGlyph> layOut(std::string_view text, int size) {
    std::vector<PlacedGlyph> glyphs;
    double pen = 0;
    for (const char32_t letter : lettersOf(text)) {
        const auto steps = static_cast<int>(std::lround(pen * penSteps));
        glyphs.push_back({&glyphOf(letter, size, steps % penSteps), steps / penSteps});
        pen += advanceOf(letter, size);
    }
    return glyphs;
}

double widthOf(std::string_view text, int size) {
    double width = 0;
    for (const char32_t letter : lettersOf(text)) width += advanceOf(letter, size);
    return width;
}

std::string shortened(std::string_view text, int size, double width) {
    const std::u32string letters = lettersOf(text);
    if (lettersThatFit(letters, size, width) == letters.size()) return utf8::utf32to8(letters);
    constexpr char32_t ellipsis = U'\u2026';
    const std::size_t kept = lettersThatFit(letters, size, width - advanceOf(ellipsis, size));
    return utf8::utf32to8(letters.substr(0, kept) + ellipsis);
}

std::vector<std::string> wrapped(std::string_view text, int size, double width, std::size_t maxLines) {
    std::vector<std::string> lines;
    std::u32string rest = lettersOf(text);
    while (lines.size() + 1 < maxLines) {
        const std::size_t fit = lettersThatFit(rest, size, width);
        if (fit == rest.size()) break;
        const std::size_t space = rest.rfind(U' ', fit);
        const bool breaksAtSpace = space != std::u32string::npos && space > 0;
        lines.push_back(utf8::utf32to8(rest.substr(0, breaksAtSpace ? space : fit)));
        rest.erase(0, breaksAtSpace ? space + 1 : fit);
    }
    lines.push_back(shortened(utf8::utf32to8(rest), size, width));
    return lines;
}

}  // namespace lightbake::overlay
