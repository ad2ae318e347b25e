#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "image/row_source.hpp"
#include "input.hpp"

namespace lightbake::image {

/// An image whose header has been read, and the one way in which its kind decodes.
struct Decoder {
    Info info;
    std::function<std::unique_ptr<RowSource>()> stream;
    std::function<void(Image&)> whole;  ///< Fills an image that already has its size.
    std::uint64_t workingBytes = 0;     ///< What `stream` holds that grows with the picture's area.
    std::string_view ending;            ///< The last bytes of a whole file, if its kind has such.
    std::uint64_t declaredSize = 0;     ///< The size of a whole file, if its header tells.
    bool gameReads = true;              ///< SFML decodes this kind too.
};

[[nodiscard]] Decoder openPng(Input input);
[[nodiscard]] Decoder openJpeg(Input input);
[[nodiscard]] Decoder openBmp(Input input);
[[nodiscard]] Decoder openWebp(Input input);

/// Makes a source of a library that gives one whole row after another.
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
