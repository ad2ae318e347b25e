#include "row_reader.hpp"

#include <new>

#include "faults.hpp"

namespace lightbake::aseprite {

RowReader::RowReader(std::string_view data, bool isCompressed, std::size_t rowBytes)
    : m_data(data), m_isCompressed(isCompressed), m_row(rowBytes, '\0') {
    if (!isCompressed) return;
    if (inflateInit(&m_stream) != Z_OK) throw std::bad_alloc();
    m_stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    m_stream.avail_in = static_cast<uInt>(data.size());
}

RowReader::~RowReader() {
    if (m_isCompressed) inflateEnd(&m_stream);
}

std::size_t RowReader::inflateRow() {
    m_stream.next_out = reinterpret_cast<Bytef*>(m_row.data());
    m_stream.avail_out = static_cast<uInt>(m_row.size());
    const int status = inflate(&m_stream, Z_SYNC_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) failAsDamaged("its pixels do not inflate");
    return m_stream.avail_out;
}

std::string_view RowReader::next() {
    if (m_isCompressed ? inflateRow() > 0 : m_data.size() < m_row.size())
        failAsDamaged("it holds fewer pixels than it says");
    if (m_isCompressed) return m_row;
    const std::string_view row = m_data.substr(0, m_row.size());
    m_data.remove_prefix(row.size());
    return row;
}

void RowReader::finish() {
    if (m_isCompressed && inflateRow() < m_row.size()) failAsDamaged("it holds more pixels than it says");
}

}  // namespace lightbake::aseprite
