#include "new_level.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/starter.hpp"
#include "image/read.hpp"

namespace lightbake::lsp {

Json newLevel(JsonValue params) {
    const std::filesystem::path art = pathOfUri(neededString(params["textDocument"], "uri"));
    const Starter starter = writeStarter(art, {.needsArt = false, .decodeImage = image::decodeForWalls});
    if (starter.path.empty())
        throw Failure(*std::ranges::find(starter.diagnostics, Severity::Error, &Diagnostic::severity));
    return uriOfPath(starter.path);
}

}  // namespace lightbake::lsp
