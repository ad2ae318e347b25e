#include <spng.h>

#include "image/decoder.hpp"
#include "image/png_chunks.hpp"

namespace lightbake::image {
namespace {

/// A libspng decoder that reads an `Input` from its start.
class SpngStream {
public:
    explicit SpngStream(Input input) : m_input(std::move(input)), m_context(spng_ctx_new(0), spng_ctx_free) {
        if (!m_context) throw std::bad_alloc();
        m_input.rewind();
        const auto read = [](spng_ctx*, void* user, void* to, std::size_t count) -> int {
            return static_cast<Input*>(user)->read(to, count) == count ? SPNG_OK : SPNG_IO_EOF;
        };
        check(spng_set_png_stream(context(), read, &m_input));
        constexpr std::size_t mostMetadata = 64 << 20;
        check(spng_set_chunk_limits(context(), mostMetadata, mostMetadata));
    }
    SpngStream(const SpngStream&) = delete;
    SpngStream& operator=(const SpngStream&) = delete;

    [[nodiscard]] spng_ctx* context() const { return m_context.get(); }

    void check(int status) const {
        if (status == SPNG_IO_EOF || status == SPNG_EOF) m_input.failAsCutOff();
        if (status != SPNG_OK && status != SPNG_EOI) m_input.failAsDamaged(spng_strerror(status));
    }

    /// libspng does not mind if the file's last bytes are missing.
    void checkToEnd() {
        m_input.rewind();
        PngChunks(m_input).finish();
    }

private:
    Input m_input;
    std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> m_context;
};

class SpngSource final : public ScanlineSource {
public:
    SpngSource(const Info& info, const Input& input) : ScanlineSource(info), m_stream(input) {
        constexpr int flags = SPNG_DECODE_TRNS | SPNG_DECODE_PROGRESSIVE;
        m_stream.check(spng_decode_image(m_stream.context(), nullptr, 0, SPNG_FMT_RGBA8, flags));
    }

    void finish() override {
        ScanlineSource::finish();
        m_stream.checkToEnd();
    }

private:
    void readRow(std::uint8_t* rgba) override {
        m_stream.check(spng_decode_row(m_stream.context(), rgba, std::size_t{4} * info().width));
    }

    SpngStream m_stream;
};

}  // namespace

Decoder openRarePng(Input input, const Info& info, bool interlaced) {
    if (!interlaced) {
        return {.info = info,
                .stream = [info, input = std::move(input)] { return std::make_unique<SpngSource>(info, input); }};
    }
    const auto whole = [input = std::move(input)](Image& image) {
        SpngStream stream(input);
        stream.check(spng_decode_image(stream.context(), image.rgba.data(), image.rgba.size(), SPNG_FMT_RGBA8,
                                       SPNG_DECODE_TRNS));
        stream.checkToEnd();
    };
    return {.info = info, .whole = whole};
}

}  // namespace lightbake::image
