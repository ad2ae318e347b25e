#include "sprite.hpp"

#include <fmt/core.h>

#include <lightbake/aseprite.hpp>
#include <lightbake/image_header.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/text.hpp>

#include "faults.hpp"

namespace lightbake::aseprite {
namespace {

/// Reads little-endian fields in order.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : m_rest(bytes) {}

    std::string_view take(std::size_t count) {
        if (count > m_rest.size()) failAsDamaged("a chunk ends too early");
        const std::string_view taken = m_rest.substr(0, count);
        m_rest.remove_prefix(count);
        return taken;
    }

    std::uint8_t byte() { return static_cast<std::uint8_t>(littleEndian(take(1))); }
    int word() { return static_cast<int>(littleEndian(take(2))); }
    int signedWord() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() { return littleEndian(take(4)); }
    std::string_view text() { return take(word()); }
    [[nodiscard]] std::string_view rest() const { return m_rest; }

private:
    std::string_view m_rest;
};

enum ChunkType {
    OldPaletteChunk = 0x0004,
    SixBitPaletteChunk = 0x0011,
    LayerChunk = 0x2004,
    CelChunk = 0x2005,
    PaletteChunk = 0x2019,
    TilesetChunk = 0x2023,
};
enum HeaderFlag { HasLayerOpacity = 1, ComposesGroups = 2 };
enum LayerFlag { Visible = 1, Background = 8, Reference = 64 };
enum CelType { RawCel, LinkedCel, CompressedCel, TilemapCel };
enum TilesetFlag { HasExternalFile = 1, HasTiles = 2, ZeroIsEmpty = 4 };

class SpriteParser {
public:
    Sprite parse(std::string_view bytes) {
        constexpr std::size_t frameHeaderSize = 16;
        if (!isAseprite(bytes)) failAsDamaged("it has no Aseprite header");
        if (bytes.size() < headerSize + frameHeaderSize) failAsCutOff();
        readHeader(FieldReader(bytes));
        bytes.remove_prefix(headerSize);
        const std::uint32_t frameSize = FieldReader(bytes).dword();
        if (frameSize > bytes.size()) failAsCutOff();
        readFrame(FieldReader(bytes.substr(0, frameSize)));
        if (m_sprite.mode == ColorMode::Indexed && !m_hasPalette && !m_hasOldPalette)
            failAsDamaged("it is indexed, and has no palette");
        return std::move(m_sprite);
    }

private:
    void readHeader(FieldReader header) {
        header.take(6);
        const int frames = header.word();
        m_sprite.width = header.word();
        m_sprite.height = header.word();
        if (frames == 0 || m_sprite.width == 0 || m_sprite.height == 0) failAsDamaged("it has no pixels");
        m_sprite.mode = static_cast<ColorMode>(header.word() / 8);
        const std::uint32_t flags = header.dword();
        m_hasLayerOpacity = (flags & HasLayerOpacity) != 0;
        m_sprite.composesGroups = (flags & ComposesGroups) != 0;
        header.take(10);
        m_sprite.transparentIndex = header.byte();
    }

    void readFrame(FieldReader frame) {
        constexpr int frameMagic = 0xf1fa;
        constexpr std::uint32_t chunkHeaderSize = 6;
        frame.take(4);
        if (frame.word() != frameMagic) failAsDamaged("no frame follows its header");
        const int shortCount = frame.word();
        frame.take(4);
        const std::uint32_t longCount = frame.dword();
        for (std::uint32_t left = longCount != 0 ? longCount : shortCount; left > 0; --left) {
            const std::uint32_t size = frame.dword();
            const int type = frame.word();
            if (size < chunkHeaderSize) failAsDamaged("a chunk ends too early");
            const FieldReader chunk(frame.take(size - chunkHeaderSize));
            if (type == LayerChunk) readLayer(chunk);
            if (type == CelChunk) readCel(chunk);
            if (type == TilesetChunk) readTileset(chunk);
            if (type == PaletteChunk) readPalette(chunk);
            if ((type == OldPaletteChunk || type == SixBitPaletteChunk) && !m_hasPalette)
                readOldPalette(chunk, type == SixBitPaletteChunk);
        }
    }

    void readLayer(FieldReader chunk) {
        if (m_sprite.layers.size() == maxLayers) failAsTooLarge(fmt::format("have at most {} layers", maxLayers));
        const int flags = chunk.word();
        const int kind = chunk.word();
        const auto depth = static_cast<std::size_t>(chunk.word());
        chunk.take(4);
        const int blend = chunk.word();
        const int opacity = chunk.byte();
        chunk.take(3);
        Layer layer{.name = chunk.text(), .isBackground = (flags & Background) != 0};

        if (depth > m_openGroups.size()) failAsDamaged("a layer is in a group that is not there");
        if (depth > limits::nesting) failAsTooLarge(fmt::format("nest groups at most {} deep", limits::nesting));
        m_openGroups.resize(depth);
        if (depth > 0) layer.parent = m_openGroups.back();
        layer.isShown =
            (flags & (Visible | Reference)) == Visible && (!layer.parent || m_sprite.layers[*layer.parent].isShown);

        if (kind <= static_cast<int>(Layer::Kind::Tilemap)) {
            layer.kind = static_cast<Layer::Kind>(kind);
        } else if (layer.isShown) {
            failAsUnsupported(fmt::format("the layer {} is of an unknown kind", inQuotes(layer.name)));
        }
        if (layer.kind == Layer::Kind::Tilemap) layer.tileset = chunk.dword();
        if (layer.kind == Layer::Kind::Group) m_openGroups.push_back(m_sprite.layers.size());
        if (layer.isShown && !layer.isBackground && (layer.kind != Layer::Kind::Group || m_sprite.composesGroups)) {
            if (blend > static_cast<int>(BlendMode::Divide))
                failAsUnsupported(fmt::format("the layer {} has an unknown blend mode", inQuotes(layer.name)));
            layer.blend = static_cast<BlendMode>(blend);
            // In greyscale, Aseprite takes these for Normal.
            if (m_sprite.mode == ColorMode::Greyscale && isNonSeparable(layer.blend)) layer.blend = BlendMode::Normal;
            if (m_hasLayerOpacity) layer.opacity = opacity;
        }
        m_sprite.layers.push_back(layer);
    }

    void readCel(FieldReader chunk) {
        const auto index = static_cast<std::size_t>(chunk.word());
        if (index >= m_sprite.layers.size()) failAsDamaged("a cel is in a layer that is not there");
        Layer& layer = m_sprite.layers[index];
        if (!layer.isShown) return;
        Cel cel;
        cel.box.x = chunk.signedWord();
        cel.box.y = chunk.signedWord();
        cel.opacity = chunk.byte();
        const int type = chunk.word();
        cel.zIndex = chunk.signedWord();
        chunk.take(5);
        // A link repeats an earlier frame's cel. Here there is none, and Aseprite shows nothing.
        if (type == LinkedCel) return;
        if (type > TilemapCel)
            failAsUnsupported(fmt::format("the layer {} has a cel of an unknown kind", inQuotes(layer.name)));
        if (layer.cel || layer.kind != (type == TilemapCel ? Layer::Kind::Tilemap : Layer::Kind::Image))
            failAsDamaged(fmt::format("a cel does not belong in the layer {}", inQuotes(layer.name)));
        cel.box.width = chunk.word();
        cel.box.height = chunk.word();
        if (type == TilemapCel) {
            if (chunk.word() != 32) failAsUnsupported("its tilemaps do not have 32 bits for a tile");
            cel.masks = {chunk.dword(), chunk.dword(), chunk.dword(), chunk.dword()};
            if (cel.masks.id == 0) failAsDamaged("a tilemap has no bits for its tiles");
            chunk.take(10);
        }
        cel.isCompressed = type != RawCel;
        cel.data = chunk.rest();
        layer.cel = cel;
    }

    void readTileset(FieldReader chunk) {
        if (m_sprite.tilesets.size() == maxLayers) failAsTooLarge(fmt::format("have at most {} tilesets", maxLayers));
        Tileset& tileset = m_sprite.tilesets[chunk.dword()];
        const std::uint32_t flags = chunk.dword();
        tileset = {chunk.dword(), chunk.word(), chunk.word(), (flags & ZeroIsEmpty) != 0};
        if (tileset.width == 0 || tileset.height == 0) failAsDamaged("a tileset's tiles have no pixels");
        chunk.take(16);
        chunk.text();
        if ((flags & HasExternalFile) != 0) chunk.take(8);
        if ((flags & HasTiles) != 0) tileset.data = chunk.take(chunk.dword());
    }

    void readPalette(FieldReader chunk) {
        constexpr int hasName = 1;
        m_hasPalette = true;
        chunk.take(4);
        const std::uint64_t first = chunk.dword();
        const std::uint64_t last = chunk.dword();
        chunk.take(8);
        for (std::uint64_t index = first; index <= last && index < m_sprite.palette.size(); ++index) {
            const int flags = chunk.word();
            m_sprite.palette[index] = {chunk.byte(), chunk.byte(), chunk.byte(), chunk.byte()};
            if ((flags & hasName) != 0) chunk.text();
        }
    }

    void readOldPalette(FieldReader chunk, bool hasSixBits) {
        m_hasOldPalette = true;
        const auto channel = [&] {
            const std::uint8_t value = chunk.byte();
            return hasSixBits ? static_cast<std::uint8_t>(value << 2 | value >> 4) : value;
        };
        std::size_t first = 0;
        for (int packets = chunk.word(); packets > 0; --packets) {
            first += chunk.byte();  // Aseprite counts from the start of the last packet.
            const std::size_t written = chunk.byte();
            const std::size_t end = first + (written == 0 ? 256 : written);
            if (end > m_sprite.palette.size()) failAsDamaged("its palette has too many colours");
            for (std::size_t index = first; index < end; ++index)
                m_sprite.palette[index] = {channel(), channel(), channel(), 255};
        }
    }

    Sprite m_sprite;
    std::vector<std::size_t> m_openGroups;  ///< Those that the next layer may be in, outermost first.
    bool m_hasLayerOpacity = false;
    bool m_hasPalette = false;
    bool m_hasOldPalette = false;
};

}  // namespace

Sprite parseSprite(std::string_view bytes) {
    return SpriteParser().parse(bytes);
}

}  // namespace lightbake::aseprite
