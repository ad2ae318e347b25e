#pragma once

#include <optional>
#include <string>
#include <vector>

#include "authoring/light_edits.hpp"

namespace lightbake::live {

/// A change to one light, with enough about the light to find it again once its file has changed.
struct LightEdit {
    std::string file;  ///< Relative to the level's folder.
    std::string id;
    std::string preset;
    std::size_t index = 0;         ///< Where it last was among the level's lights.
    std::optional<Placement> was;  ///< As in the file. Nullopt for a new light.
    std::optional<Placement> now;  ///< Nullopt for a new light that was undone.

    bool operator==(const LightEdit&) const = default;
    [[nodiscard]] bool isUnsaved() const { return was != now; }
};

/// Like: "hall" at 420,310 moved to 500,310
[[nodiscard]] std::string describe(const LightEdit& edit);

/// Keeps unsaved edits in a file beside the level, so that they survive a crash. The file exists only while there are
/// any. Errors throw a `Failure`.
class Journal {
public:
    explicit Journal(const std::filesystem::path& level);

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }

    /// Returns the edits that an earlier viewer left.
    [[nodiscard]] std::vector<LightEdit> read();

    /// Never replaces a file that it has not read or written, such as another viewer's.
    void write(const std::vector<LightEdit>& edits);

private:
    [[nodiscard]] std::string textOnDisk() const;

    std::filesystem::path m_path;
    std::string m_text;  ///< As last read or written.
};

}  // namespace lightbake::live
