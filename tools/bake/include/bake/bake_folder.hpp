#pragma once

#include <filesystem>
#include <lightbake/manifest.hpp>
#include <lightbake/os/files.hpp>
#include <mutex>
#include <optional>
#include <vector>

namespace lightbake::bake {

/// The files of a bake. A tile's name ends in the hash of its bytes, so a new tile never takes an old one's place, the
/// rename of the manifest switches from one bake to the next, and a file proves by itself that the baker wrote it.
class BakeFolder {
public:
    /// Writes nothing. Throws a `usage` `Failure` if the folder holds files other than tiles and sidecars, and no
    /// manifest of this level's.
    BakeFolder(std::filesystem::path path, const LoadedLevel& loaded);
    BakeFolder(const BakeFolder&) = delete;
    BakeFolder& operator=(const BakeFolder&) = delete;

    /// Without a `commit`, it takes back all that it wrote.
    ~BakeFolder();

    [[nodiscard]] const std::optional<Manifest>& old() const { return m_old; }
    [[nodiscard]] std::size_t written() const { return m_written.size(); }

    /// Makes the folder, and clears it of the unfinished files of a bake that was killed. It may refuse as the
    /// constructor does.
    void open();

    /// Gives the tile's name, and writes it unless it is there. Thread-safe.
    [[nodiscard]] std::string put(BakeLayer layer, int x, int y, std::string_view bytes);

    /// Writes the manifest, then deletes the baker's tiles that it does not name, and counts those.
    std::size_t commit(Manifest manifest);

private:
    /// Locks the folder, and only then judges what it holds.
    void claim();
    [[nodiscard]] std::vector<std::filesystem::path> entries() const;

    std::filesystem::path m_path;
    const LoadedLevel& m_loaded;
    std::optional<os::FolderLock> m_lock;  ///< Two bakes would delete each other's new tiles.
    std::optional<Manifest> m_old;
    std::mutex m_mutex;
    std::vector<std::filesystem::path> m_written;
    bool m_made = false;
    bool m_committed = false;
};

}  // namespace lightbake::bake
