#include "sidecars.hpp"

#include <algorithm>
#include <array>
#include <lightbake/manifest.hpp>
#include <lightbake/text.hpp>

namespace lightbake::bake {

bool isSidecar(std::string_view fileName) {
    // From Windows Explorer, Finder, Synology and Emacs.
    constexpr std::array<std::string_view, 7> wholeNames{"thumbs.db", "ehthumbs.db", "ehthumbs_vista.db", "desktop.ini",
                                                         "icon\r",    "@eadir",      "#manifest.json#"};
    const std::string name = lowerCase(fileName);
    // .DS_Store, ._NAME, .gitkeep, .gitattributes, .gdignore, .directory and swap files.
    if (name.starts_with('.') || std::ranges::count(wholeNames, name) > 0) return true;
    // manifest.json.orig, .rej, .meta and ~; manifest_BASE_12.json from git mergetool; "manifest (copy).json".
    if (name.starts_with(Manifest::fileName)) return true;
    for (const std::string_view start : {"manifest_", "manifest.", "manifest "}) {
        if (name.starts_with(start) && name.ends_with(".json")) return true;
    }
    // TILE.png.import, TILE.png.meta and TILE.png.orig.
    constexpr std::string_view extension = ".png";
    const std::size_t at = name.find(extension);
    if (at == std::string::npos || at + extension.size() == name.size()) return false;
    return isTileName(std::string_view(name).substr(0, at + extension.size()));
}

}  // namespace lightbake::bake
