#include "jpeg_encoder.hpp"

#include <cstdio>
#include <cstdlib>
#include <memory>
// jpeglib.h needs <cstdio> first.
#include <jpeglib.h>

namespace lightbake::lsp {

std::string encodeJpeg(const image::Rows& rows) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);  // It ends the process, but with such rows only memory can run out.
    jpeg_create_compress(&jpeg);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = rows.width;
    jpeg.image_height = rows.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 90, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < rows.height; ++y) {
        JSAMPROW row = rows.row(y);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
    return {bytes, bytes + size};
}

}  // namespace lightbake::lsp
