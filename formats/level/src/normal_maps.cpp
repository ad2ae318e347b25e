#include <lightbake/normal_maps.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/reading/loader.hpp>
#include <lightbake/text.hpp>
#include <lightbake/vectors.hpp>

namespace lightbake {
namespace {

/// Where the disk ignores case, it would find a file that other systems do not.
bool isSpelledAsOnDisk(const std::filesystem::path& path) {
    std::error_code error;
    const std::string real = pathToText(os::realPath(path, error).filename());
    const std::string name = pathToText(path.filename());
    return real == name || !equalsIgnoringCase(real, name);
}

}  // namespace

std::vector<std::filesystem::path> normalMapCandidates(const std::filesystem::path& image) {
    std::vector<std::filesystem::path> paths;
    for (const std::string_view suffix : normalMapSuffixes) {
        for (const std::filesystem::path& extension : {std::filesystem::path(".png"), image.extension()})
            (paths.emplace_back(image.parent_path() / image.stem()) += suffix) += extension;
    }
    return paths;
}

std::filesystem::path findNormalMap(const std::filesystem::path& image) {
    if (image.empty()) return {};
    for (const std::filesystem::path& path : normalMapCandidates(image)) {
        if (std::error_code absent; std::filesystem::is_regular_file(path, absent) && isSpelledAsOnDisk(path))
            return path;
    }
    return {};
}

std::filesystem::path normalMapOf(const Level& level) {
    if (!level.settings.normals) return {};
    return level.normals.empty() ? findNormalMap(level.background) : level.normals;
}

std::filesystem::path admitNormalMap(Loader& loader, std::string_view written, Span where,
                                     const std::filesystem::path& image) {
    const Level& level = loader.result().level;
    if (!level.settings.normals || !level.normals.empty() || !loader.options().needsArt || !loader.options().useDisk)
        return {};
    const std::filesystem::path found = findNormalMap(image);
    if (found.empty()) return {};
    const std::string_view folder = written.substr(0, written.find_last_of("/\\") + 1);
    return loader.resolve(std::string(folder) + pathToText(found.filename()), where, Need::ForArt).value_or("");
}

Affine turnOfNormals(const Affine& placement, NormalGreen green) {
    const auto unit = [](Point axis) { return axis * (1 / std::max(length(axis), 1e-30)); };
    const Point right = unit(placement.xAxis);
    const Point down = unit(placement.yAxis);
    const double sign = green == NormalGreen::Up ? -1 : 1;
    return {{right.x, sign * right.y}, {sign * down.x, down.y}, {}};
}

}  // namespace lightbake
