#include <lightbake/codes.hpp>
#include <lightbake/reading/loader.hpp>

#ifdef LIGHTBAKE_MAPS
#include <lightbake/maps/map_reader.hpp>
#endif

namespace lightbake {

LoadedLevel loadLevel(const std::filesystem::path& path, const LoadOptions& options) {
#ifndef LIGHTBAKE_MAPS
    const auto readMap = [](Loader& loader, const MapRequest& request) {
        loader.error(codes::badMap, request.setting ? request.setting.span() : Span{request.file},
                     "this program was built without the map readers",
                     "build it with LIGHTBAKE_MAPS, or load an export of the level");
    };
#endif
    return loadLevel(path, options, readMap);
}

}  // namespace lightbake
