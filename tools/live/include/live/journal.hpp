#pragma once

#include <vector>

#include "live/item_edit.hpp"

namespace lightbake::live {

/// Keeps unsaved edits in a file beside the level, so that they survive a crash. The file exists only while there are
/// any. Errors throw a `Failure`.
class Journal {
public:
    explicit Journal(const std::filesystem::path& level);

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Returns the edits that an earlier viewer left.
    [[nodiscard]] std::vector<ItemEdit> read();

    /// Never replaces a file that it has not read or written, such as another viewer's.
    void write(const std::vector<ItemEdit>& edits);

private:
    [[nodiscard]] std::string textOnDisk() const;

    std::filesystem::path m_path;
    std::string m_text;  ///< As last read or written.
};

}  // namespace lightbake::live
