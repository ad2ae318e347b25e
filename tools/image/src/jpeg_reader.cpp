// JPEG through libjpeg-turbo. As in SFML, an EXIF orientation and a colour profile are ignored.
#include <array>
#include <csetjmp>
#include <cstdio>
// jpeglib.h needs <cstdio> first, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
//
#include <jerror.h>

#include <fmt/core.h>
#include "decoder.hpp"

namespace lightbake::image {
namespace {

/// A libjpeg decoder that reads an `Input` and turns errors into exceptions.
class JpegStream {
public:
    explicit JpegStream(Input input) : m_input(std::move(input)) {
        m_jpeg.err = jpeg_std_error(&m_errors);
        m_jpeg.client_data = this;
        m_errors.error_exit = stop;
        m_errors.emit_message = warn;
        m_source.init_source = m_source.term_source = [](j_decompress_ptr) {};
        m_source.fill_input_buffer = refill;
        m_source.skip_input_data = skip;
        m_source.resync_to_restart = jpeg_resync_to_restart;
        call([](j_decompress_ptr jpeg) { jpeg_create_decompress(jpeg); });
        m_jpeg.src = &m_source;
        m_progress.progress_monitor = countScans;
        m_jpeg.progress = &m_progress;
    }
    JpegStream(const JpegStream&) = delete;
    JpegStream& operator=(const JpegStream&) = delete;
    ~JpegStream() { jpeg_destroy_decompress(&m_jpeg); }

    /// libjpeg reports errors by `longjmp` out of `work`, which must therefore own nothing with a destructor.
    template <class Work>
    void call(Work work) {
        if (setjmp(m_escape) != 0) fail();
        work(&m_jpeg);
    }

    [[nodiscard]] const jpeg_decompress_struct& state() const { return m_jpeg; }

private:
    /// Encoders write about ten. Each costs a pass over the picture, and can take only a few bytes of the file.
    static constexpr int maxScans = 500;

    static JpegStream& of(void* client) { return *static_cast<JpegStream*>(client); }

    [[noreturn]] static void stop(j_common_ptr jpeg) { std::longjmp(of(jpeg->client_data).m_escape, 1); }

    /// After most of its warnings libjpeg goes on with made-up pixels.
    static void warn(j_common_ptr jpeg, int level) {
        const int code = jpeg->err->msg_code;
        const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                              code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !harmless) stop(jpeg);
    }

    static void countScans(j_common_ptr jpeg) {
        if (of(jpeg->client_data).m_jpeg.input_scan_number > maxScans) stop(jpeg);
    }

    static boolean refill(j_decompress_ptr jpeg) {
        JpegStream& self = of(jpeg->client_data);
        self.m_source.next_input_byte = self.m_bytes.data();
        self.m_source.bytes_in_buffer = self.m_input.read(self.m_bytes.data(), self.m_bytes.size());
        if (self.m_source.bytes_in_buffer == 0) ERREXIT(jpeg, JERR_INPUT_EOF);
        return TRUE;
    }

    static void skip(j_decompress_ptr jpeg, long count) {
        JpegStream& self = of(jpeg->client_data);
        const std::size_t wanted = std::max(count, 0L);
        const std::size_t buffered = std::min(wanted, self.m_source.bytes_in_buffer);
        self.m_source.next_input_byte += buffered;
        self.m_source.bytes_in_buffer -= buffered;
        self.m_input.skip(wanted - buffered);
    }

    [[noreturn]] void fail() {
        if (m_jpeg.input_scan_number > maxScans) m_input.failAsDamaged(fmt::format("it has over {} scans", maxScans));
        if (m_errors.msg_code == JERR_INPUT_EOF) m_input.failAsCutOff();
        std::array<char, JMSG_LENGTH_MAX> message{};
        m_errors.format_message(reinterpret_cast<j_common_ptr>(&m_jpeg), message.data());
        m_input.failAsDamaged(message.data());
    }

    Input m_input;
    jpeg_decompress_struct m_jpeg{};
    jpeg_error_mgr m_errors{};
    jpeg_source_mgr m_source{};
    jpeg_progress_mgr m_progress{};
    std::jmp_buf m_escape{};
    std::array<JOCTET, 1 << 16> m_bytes{};
};

class JpegSource final : public ScanlineSource {
public:
    JpegSource(const Info& info, std::shared_ptr<JpegStream> stream)
        : ScanlineSource(info), m_stream(std::move(stream)) {
        m_stream->call([](j_decompress_ptr jpeg) {
            if (jpeg->out_color_space != JCS_CMYK) jpeg->out_color_space = JCS_EXT_RGBA;
            jpeg_start_decompress(jpeg);
        });
    }

    void finish() override {
        ScanlineSource::finish();
        m_stream->call(jpeg_finish_decompress);
    }

private:
    void readRow(std::uint8_t* rgba) override {
        m_stream->call([&](j_decompress_ptr jpeg) { jpeg_read_scanlines(jpeg, &rgba, 1); });
        if (m_stream->state().out_color_space != JCS_CMYK) return;
        // Inks are stored inverted: 255 is bare paper.
        for (int x = info().width; x > 0; --x, rgba += 4) {
            for (int ink = 0; ink < 3; ++ink) rgba[ink] = static_cast<std::uint8_t>((rgba[ink] * rgba[3] + 127) / 255);
            rgba[3] = 255;
        }
    }

    std::shared_ptr<JpegStream> m_stream;
};

}  // namespace

Decoder openJpeg(Input input) {
    const auto stream = std::make_shared<JpegStream>(std::move(input));
    bool severalScans = false;
    stream->call([&](j_decompress_ptr jpeg) {
        jpeg_read_header(jpeg, TRUE);
        severalScans = jpeg_has_multiple_scans(jpeg) != 0;
    });
    const jpeg_decompress_struct& header = stream->state();
    const Info info{static_cast<int>(header.image_width), static_cast<int>(header.image_height), false};
    const std::uint64_t coefficientBytes = sizeof(JCOEF) * header.num_components * info.width * info.height;
    return {.info = info,
            .stream = [info, stream] { return std::make_unique<JpegSource>(info, stream); },
            .workingBytes = severalScans ? coefficientBytes : 0,
            .ending = "\xFF\xD9",
            .gameReads = header.arith_code == FALSE};
}

}  // namespace lightbake::image
