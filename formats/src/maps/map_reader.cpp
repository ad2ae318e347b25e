#include "maps/map_reader.hpp"

#include <lightbake/codes.hpp>

namespace lightbake {

void readMap(Loader& loader, const MapRequest& request) {
    loader.error(codes::badMap, request.setting ? request.setting.span() : Span{request.file}, "cannot read this map");
}

}  // namespace lightbake
