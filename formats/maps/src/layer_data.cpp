#include "layer_data.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <functional>
#include <lightbake/text.hpp>

#include <fmt/core.h>
#include <lightbake/reading/base64.hpp>

namespace lightbake::maps {
namespace {

using Cells = std::vector<std::uint32_t>;

constexpr std::string_view blanks = " \t\r\n";
constexpr const char* saveAgain = "save the map again from its editor, or restore it from version control";

struct Unpacked {
    std::size_t written = 0;
    bool ended = false;
    bool broken = false;
};

/// Calls `step` with room for more bytes until the stream ends, or has given one cell too many.
Cells unpack(std::size_t count, Span where, const std::function<Unpacked(unsigned char*, std::size_t)>& step) {
    Cells cells;
    std::size_t filled = 0;
    while (true) {
        if (filled == cells.size() * 4) {
            if (cells.size() > count) return cells;
            const std::size_t grown = std::min(count + 1, std::max<std::size_t>(cells.size() * 8, 1 << 16));
            cells.reserve(grown);
            cells.resize(grown);
        }
        const std::size_t room = cells.size() * 4 - filled;
        const Unpacked part = step(reinterpret_cast<unsigned char*>(cells.data()) + filled, room);
        filled += part.written;
        if (part.broken || (!part.ended && part.written < room)) {
            throw MapError{where, "the layer's compressed data is damaged or cut off", saveAgain};
        }
        if (!part.ended) continue;
        cells.resize(filled > count * 4 ? count + 1 : filled / 4);
        return cells;
    }
}

Cells inflateCells(std::string_view packed, std::size_t count, Span where) {
    z_stream stream{};
    constexpr int zlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const unsigned char*>(packed.data());
    stream.avail_in = static_cast<unsigned>(packed.size());
    return unpack(count, where, [&](unsigned char* out, std::size_t room) {
        stream.next_out = out;
        stream.avail_out = static_cast<unsigned>(room);
        const int status = inflate(&stream, Z_NO_FLUSH);
        return Unpacked{room - stream.avail_out, status == Z_STREAM_END, status != Z_OK && status != Z_STREAM_END};
    });
}

Cells unzstdCells(std::string_view packed, std::size_t count, Span where) {
    const std::unique_ptr<ZSTD_DStream, std::size_t (*)(ZSTD_DStream*)> stream(ZSTD_createDStream(), ZSTD_freeDStream);
    if (!stream) throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    return unpack(count, where, [&](unsigned char* out, std::size_t room) {
        ZSTD_outBuffer output{out, room, 0};
        const std::size_t status = ZSTD_decompressStream(stream.get(), &output, &input);
        return Unpacked{output.pos, status == 0, ZSTD_isError(status) != 0};
    });
}

Cells binaryCells(const Node& data, std::size_t count, const Node& compression) {
    const std::string bytes = decodeBase64(data.text(), data.span());
    const std::string_view method = compression.text();
    Cells cells;
    if (method == "zlib" || method == "gzip") {
        cells = inflateCells(bytes, count, data.span());
    } else if (method == "zstd") {
        cells = unzstdCells(bytes, count, data.span());
    } else if (method.empty()) {
        cells.resize(bytes.size() > count * 4 ? count + 1 : bytes.size() / 4);
        std::copy_n(bytes.data(), std::min(bytes.size(), cells.size() * 4), reinterpret_cast<char*>(cells.data()));
    } else {
        compression.refuse("zlib, gzip or zstd");
    }
    if constexpr (std::endian::native == std::endian::big) {
        for (std::uint32_t& c : cells) c = c << 24 | (c & 0xff00U) << 8 | (c >> 8 & 0xff00U) | c >> 24;
    }
    return cells;
}

Cells csvCells(const Node& data, std::size_t count) {
    const std::string_view text = data.text();
    Cells cells;
    cells.reserve(std::min(count, text.size() / 2 + 1));
    std::size_t at = text.find_first_not_of(blanks);
    while (at != std::string_view::npos && cells.size() <= count) {
        const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), cells.emplace_back());
        std::size_t next = static_cast<std::size_t>(end - text.data());
        if (next == text.size() || text[next] != ',') next = text.find_first_not_of(blanks, next);
        if (error != std::errc() || (next != std::string_view::npos && text[next] != ',')) {
            throw MapError{data.span(),
                           fmt::format("cell {} of the layer is {}, not a tile's number", cells.size(),
                                       inQuotes(text.substr(at, text.find_first_of(",\r\n", at) - at))),
                           saveAgain};
        }
        at = next == std::string_view::npos ? next : text.find_first_not_of(blanks, next + 1);
    }
    return cells;
}

}  // namespace

std::string decodeBase64(std::string_view text, Span where) {
    std::optional<std::string> bytes = fromBase64(text);
    if (!bytes) throw MapError{where, "this data is not valid base64", saveAgain};
    return std::move(*bytes);
}

std::vector<std::uint32_t> decodeCells(const Node& data, std::size_t count, const Node& encoding,
                                       const Node& compression) {
    Cells cells;
    if (data.json().is(JsonKind::Array)) {
        cells.reserve(data.json().size());
        for (const JsonValue cell : data.json().items()) cells.push_back(Node(cell).id());
    } else if (encoding.text() == "base64") {
        cells = binaryCells(data, count, compression);
    } else if (encoding.text() == "csv") {
        cells = csvCells(data, count);
    } else if (encoding.text().empty()) {
        for (const Node& tile : data.list("tile", nullptr)) cells.push_back(tile["gid"].id());
    } else {
        encoding.refuse("csv or base64");
    }
    if (cells.size() == count) return cells;
    const std::string held = cells.size() > count ? "more than" : fmt::format("only {} of", cells.size());
    throw MapError{data.span(),
                   fmt::format("the layer's data holds {} the {} cells that its size declares", held, count),
                   saveAgain};
}

}  // namespace lightbake::maps
