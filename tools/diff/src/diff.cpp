#include "diff/diff.hpp"

#include <lightbake/output_file.hpp>

#include "diff/changes.hpp"
#include "diff/picture.hpp"
#include "render/scene.hpp"

namespace lightbake::diff {

Diff diffLevels(const LoadedLevel& before, const LoadedLevel& after, const DiffOptions& options) {
    std::optional<OutputFile> file;
    if (!options.image.empty()) {
        render::checkImageExtension(options.image);
        refuseToReplaceInput(options.image, before.inputs);
        refuseToReplaceInput(options.image, after.inputs);
        file.emplace(options.image);
    }
    image::Budget budget;
    engine::Scene oldScene = render::makeScene(before.level, budget, options.seconds);
    engine::Scene newScene = render::makeScene(after.level, budget, options.seconds);
    const render::Look look = options.lightOnly ? render::Look::LightOnly : render::Look::Lit;
    const PictureDiff picture = comparePictures(oldScene, newScene, look);
    if (file) {
        file->write(image::encodePng(drawComparison(oldScene, newScene, look, picture).rows(), false));
        file->commit();
    }
    const std::string changes = describeChanges(before, after);
    if (changes.empty() && picture.pixels == 0) return {"no difference\n"};
    return {changes + describePicture(picture), true};
}

}  // namespace lightbake::diff
