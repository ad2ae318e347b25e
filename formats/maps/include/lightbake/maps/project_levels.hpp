#pragma once

#include <filesystem>
#include <lightbake/load.hpp>
#include <memory>
#include <string>
#include <vector>

namespace lightbake {

struct ParsedFile;

/// The levels of an LDtk project, for loading each without reading the project again.
class ProjectLevels {
public:
    /// Empty unless the load, of the project or of a level file that names it, failed because no level was chosen.
    explicit ProjectLevels(const LoadedLevel& unchosen);

    /// Each is a value for `LoadOptions::mapLevel`.
    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }

    /// Thread-safe.
    [[nodiscard]] LoadedLevel load(std::size_t index, LoadOptions options) const;

private:
    std::filesystem::path m_path;
    std::shared_ptr<const ParsedFile> m_project;
    std::vector<std::string> m_names;
};

}  // namespace lightbake
