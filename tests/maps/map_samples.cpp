#include "map_samples.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>
#include <random>
#include <sstream>

#include "render/render.hpp"
#include "render/scene.hpp"

namespace lightbake::test {
namespace {

struct OutlineSpeller {
    static std::string of(const char* kind, const std::vector<Point>& points) {
        std::string text = kind;
        for (const Point& point : points) text += ' ' + jsonNumber(point.x) + ' ' + jsonNumber(point.y);
        return text;
    }
    std::string operator()(const Rect& rect) const { return of("rect", {{rect.x, rect.y}, {rect.width, rect.height}}); }
    std::string operator()(const Circle& circle) const {
        return of("circle", {circle.center}) + ' ' + jsonNumber(circle.radius);
    }
    std::string operator()(const Polygon& polygon) const { return of("polygon", polygon.points); }
    std::string operator()(const Line& line) const { return of("line", line.points); }
};

}  // namespace

LoadedLevel loadFiles(const NamedFiles& files, const std::string& mapLevel) {
    const auto source = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        for (const auto& [name, text] : files) {
            if (path == name) return text;
        }
        return std::nullopt;
    };
    return loadLevel(files.front().first, {.files = source, .useDisk = false, .mapLevel = mapLevel});
}

LoadedLevel loadMap(NamedFiles files, const std::string& settings) {
    if (!settings.empty()) {
        files.insert(files.begin(),
                     {"level.json", R"({"map": {"file": ")" + files.front().first + "\", " + settings + "}}"});
    }
    return loadFiles(files);
}

std::string spellLights(const Level& level) {
    std::string text;
    Light plain;
    for (Light light : level.lights) {
        if (!text.empty()) text += " |";
        for (const Key& key : keysOf(Scope::Light)) {
            if (!key.field || (!key.required && valueOf(key, &light) == valueOf(key, &plain))) continue;
            std::string value = key.name == "color" ? toHex(light.color) : valueOf(key, &light);
            std::erase(value, '"');
            text += (text.empty() ? "" : " ") + std::string(key.name) + '=' + value;
        }
    }
    return text;
}

std::string spellWalls(const Level& level) {
    std::string text;
    for (const Wall& wall : level.walls) {
        text += (text.empty() ? "" : " | ") + std::visit(OutlineSpeller{}, wall.outline);
        if (!wall.id.empty()) text += " id=" + wall.id;
        if (!wall.enabled) text += " off";
        if (wall.color != Color{}) text += ' ' + toHex(wall.color);
        if (!wall.data.empty()) text += ' ' + wall.data;
    }
    return text;
}

std::string spellFaults(const LoadedLevel& loaded) {
    std::string text;
    for (const Diagnostic& found : loaded.diagnostics) {
        if (found.severity == Severity::Note) continue;
        text += pathToText(found.location.file.filename()) + ':' + std::to_string(found.location.line) + ' ' +
                found.code + ": " + found.message + "; " + found.help + '\n';
    }
    return text;
}

std::string tmx(const std::string& layers, const std::string& tiles, const std::string& attributes) {
    return "<map " + attributes + R"( width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="set" tilewidth="16" tileheight="16"><image source="set.png" width="64" height="32"/>)" +
           tiles + "</tileset>\n" + layers + "\n</map>\n";
}

std::string csvLayer(const std::string& name, const std::string& cells) {
    return "<layer name=\"" + name + R"(" width="4" height="3"><data encoding="csv">)" + cells + "</data></layer>";
}

std::string objectLayer(const std::string& name, const std::string& objects, const std::string& attributes) {
    return "<objectgroup name=\"" + name + "\" " + attributes + ">" + objects + "</objectgroup>";
}

std::string properties(const std::string& words) {
    std::string text = "<properties>";
    std::istringstream stream(words);
    for (std::string word; stream >> word;) {
        const std::size_t equals = word.find('=');
        text += "<property name=\"" + word.substr(0, equals) + "\" value=\"" + word.substr(equals + 1) + "\"/>";
    }
    return text + "</properties>";
}

std::string lightWith(const std::string& elements) {
    return objectLayer("lights", R"(<object x="1" y="2"><point/><properties>)" + elements + "</properties></object>");
}

std::string toBase64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view part = bytes.substr(at, 3);
        unsigned bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8 | (i < part.size() ? static_cast<unsigned char>(part[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= part.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

std::string packCells(const std::vector<std::uint32_t>& cells, const std::string& compression) {
    const std::string_view raw(reinterpret_cast<const char*>(cells.data()), cells.size() * 4);
    if (compression.empty()) return toBase64(raw);
    std::string packed(raw.size() + 1000, '\0');
    if (compression == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), raw.data(), raw.size(), 1));
        return toBase64(packed);
    }
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (compression == "gzip" ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<const unsigned char*>(raw.data());
    stream.avail_in = static_cast<unsigned>(raw.size());
    stream.next_out = reinterpret_cast<unsigned char*>(packed.data());
    stream.avail_out = static_cast<unsigned>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return toBase64(packed);
}

std::string noisePng(int width, int height, unsigned seed, unsigned clearOneIn) {
    std::mt19937 random(seed);
    image::Image image{width, height, clearOneIn != 0, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
    for (std::size_t i = 0; i < image.rgba.size(); ++i) {
        const bool isClear = clearOneIn != 0 && random() % clearOneIn == 0;
        image.rgba[i] = static_cast<std::uint8_t>(i % 4 != 3 ? random() : isClear ? 0 : 255);
    }
    return image::encodePng(image.rows(), image.alpha);
}

double shareThatDiffers(const image::Image& ours, const image::Image& theirs) {
    if (ours.width != theirs.width || ours.height != theirs.height) return 1;
    std::size_t count = 0;
    for (std::size_t at = 0; at < ours.rgba.size(); at += 4) {
        bool differs = false;
        for (std::size_t i = at; i < at + 4; ++i) differs = differs || std::abs(ours.rgba[i] - theirs.rgba[i]) > 2;
        count += differs ? 1 : 0;
    }
    return static_cast<double>(count) / ours.width / ours.height;
}

image::Image drawUnlit(const Level& level, std::optional<Region> crop) {
    image::Budget budget;
    return render::renderToImage(render::makeScene(level, budget), {.crop = crop, .look = render::Look::Unlit}, budget);
}

}  // namespace lightbake::test
