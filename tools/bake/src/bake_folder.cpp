#include "bake/bake_folder.hpp"

#include <fmt/core.h>

#include <lightbake/codes.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/text.hpp>
#include <set>
#include <utility>

#include "ownership.hpp"
#include "sidecars.hpp"

namespace lightbake::bake {
namespace {

namespace fs = std::filesystem;

/// The baker never writes symlinks, so they are not followed.
bool isPlainFile(const fs::path& path) {
    std::error_code error;
    return is_regular_file(fs::symlink_status(path, error));
}

bool isBakersTile(const fs::path& path) {
    const std::string name = pathToText(path.filename());
    return isTileName(name) && isPlainFile(path) && isIntactTile(name, filesOf()(path).value_or(""));
}

}  // namespace

BakeFolder::BakeFolder(fs::path path, const LoadedLevel& loaded) : m_path(std::move(path)), m_loaded(loaded) {
    if (std::error_code error; fs::exists(m_path, error)) claim();
}

void BakeFolder::claim() {
    const auto refuse = [&](const std::string& why, const std::string& help) {
        throw Failure(codes::usage, m_path, "will not bake into this folder: " + why, help);
    };
    if (m_lock.emplace(m_path).isHeldElsewhere()) {
        throw Failure(codes::cannotWrite, m_path, "another bake is writing to this folder",
                      "wait until it has finished");
    }
    m_old.reset();
    if (std::error_code error; !fs::exists(m_path / Manifest::fileName, error)) {
        for (const fs::path& entry : entries()) {
            if (isSidecar(pathToText(entry.filename())) || isBakersTile(entry)) continue;
            refuse(fmt::format("it holds {}, and no manifest", inQuotes(pathToText(entry.filename()))),
                   "empty it, or name a new folder with -o");
        }
        return;
    }
    try {
        m_old = readManifest(m_path, filesOf());
    } catch (const Failure& failure) {
        refuse(failure.what(), "move its manifest.json out of the way, or name a new folder with -o");
    }
    if (!belongsTo(*m_old, m_path, m_loaded.level)) {
        const std::string part = m_old->mapLevel.empty() ? "" : fmt::format("level {} of ", inQuotes(m_old->mapLevel));
        refuse(fmt::format("it holds the bake of {}{}", part, inQuotes(m_old->level)), "name a new folder with -o");
    }
}

BakeFolder::~BakeFolder() {
    if (m_committed) return;
    std::error_code ignored;
    for (const fs::path& path : m_written) fs::remove(path, ignored);
    if (m_made && m_lock) fs::remove(m_path, ignored);
}

std::vector<fs::path> BakeFolder::entries() const {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator entry(m_path, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        paths.push_back(entry->path());
    }
    if (error) throw Failure(codes::cannotWrite, m_path, "cannot bake into this folder: " + error.message());
    return paths;
}

void BakeFolder::open() {
    std::error_code error;
    m_made = fs::create_directories(m_path, error);
    if (error) throw Failure(codes::cannotWrite, m_path, "cannot make this folder: " + error.message());
    // Another bake may have created or removed the folder since the constructor checked.
    if (m_made || !m_lock) claim();
    for (const fs::path& entry : entries()) {
        if (OutputFile::isTempFile(entry) && isPlainFile(entry)) fs::remove(entry, error);
    }
}

std::string BakeFolder::put(BakeLayer layer, int x, int y, std::string_view bytes) {
    for (int choice = 0;; ++choice) {
        std::string name = nameOfTile(layer, x, y, bytes, choice);
        const fs::path path = m_path / name;
        std::error_code error;
        const bool taken = exists(fs::symlink_status(path, error));
        if (taken) {
            const auto there = isPlainFile(path) ? filesOf()(path) : std::nullopt;
            if (there == bytes) return name;
            // Rewrite a truncated copy of our own tile. Anything else with this name is not ours to replace.
            if (!there || !bytes.starts_with(*there)) continue;
        }
        writeAtomically(path, bytes);
        const std::scoped_lock lock(m_mutex);
        m_written.push_back(path);
        return name;
    }
}

std::size_t BakeFolder::commit(Manifest manifest) {
    std::error_code error;
    const fs::path level = os::absolutePath(m_loaded.level.path);
    const fs::path folder = os::realPath(level.parent_path(), error).lexically_proximate(os::realPath(m_path, error));
    manifest.level = pathToText(os::normalPath(folder / level.filename()));
    manifest.mapLevel = m_loaded.level.map.level;
    // A running game reloads when the manifest is written, so a repaired tile counts as a change.
    if (manifest != m_old || !m_written.empty()) writeAtomically(m_path / Manifest::fileName, manifestText(manifest));
    m_committed = true;

    std::set<std::string> kept;
    for (const auto& tiles : manifest.layers) {
        for (const BakedTile& tile : tiles) kept.insert(tile.file);
    }
    for (const fs::path& input : m_loaded.inputs) kept.insert(pathToText(input.filename()));
    std::size_t removed = 0;
    for (const fs::path& entry : entries()) {
        if (!kept.contains(pathToText(entry.filename())) && isBakersTile(entry))
            removed += fs::remove(entry, error) ? 1 : 0;
    }
    return removed;
}

}  // namespace lightbake::bake
