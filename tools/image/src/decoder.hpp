#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "image/row_source.hpp"
#include "input.hpp"

namespace lightbake::image {

/// An image whose header has been read. Exactly one of `stream` and `whole` is set.
struct Decoder {
    Info info;
    std::function<std::unique_ptr<RowSource>()> stream;
    std::function<void(Image&)> whole;  ///< Fills an image that already has its size.
    std::uint64_t workingBytes = 0;     ///< Memory for decoding that grows with the picture's area.
    std::string_view ending;            ///< The last bytes of a complete file, if the format fixes them.
    std::uint64_t declaredSize = 0;     ///< The size of a complete file, if the header gives it.
    bool gameReads = true;              ///< The game decodes this kind too.
};

[[nodiscard]] Decoder openPng(Input input);
[[nodiscard]] Decoder openJpeg(Input input);
[[nodiscard]] Decoder openBmp(Input input);
[[nodiscard]] Decoder openWebp(Input input);
[[nodiscard]] Decoder openAseprite(Input input);

/// Adapts a library that decodes one full row at a time to `RowSource`.
class ScanlineSource : public RowSource {
public:
    explicit ScanlineSource(const Info& info) : m_info(info) {}

    [[nodiscard]] Info info() const override { return m_info; }
    [[nodiscard]] bool sequential() const override { return true; }
    void draw(const Region& area, Buffer& fetched, const Rows& rows) override;
    void finish() override;

private:
    virtual void readRow(std::uint8_t* rgba) = 0;
    void skipTo(int y);

    Info m_info;
    Buffer m_row;
    int m_next = 0;
};

}  // namespace lightbake::image
