#pragma once

#include <zlib.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace lightbake::aseprite {

/// The rows of a cel or a tileset, inflated one at a time, so that a cel takes no memory.
class RowReader {
public:
    RowReader(std::string_view data, bool isCompressed, std::size_t rowBytes);
    RowReader(const RowReader&) = delete;
    RowReader& operator=(const RowReader&) = delete;
    ~RowReader();

    /// Valid until the next call.
    std::string_view next();

    /// After the last row. Throws if there is more, or the checksum is wrong.
    void finish();

private:
    /// Returns how many bytes of the row it could not fill.
    std::size_t inflateRow();

    std::string_view m_data;
    bool m_isCompressed;
    std::string m_row;
    z_stream m_stream{};
};

}  // namespace lightbake::aseprite
