#include "live/light_edit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>

namespace lightbake::live {
namespace {

std::string placementJson(const std::optional<Placement>& placement) {
    if (!placement) return "null";
    return fmt::format(R"({{"x": {}, "y": {}, "radius": {}}})", jsonNumber(placement->position.x),
                       jsonNumber(placement->position.y), jsonNumber(placement->radius));
}

std::optional<Placement> placementIn(JsonValue json) {
    const Point position{json["x"].number(NAN), json["y"].number(NAN)};
    const double radius = json["radius"].number(NAN);
    const bool isSound = isWithinLimits(position) && radius >= 0 && radius <= limits::reach;
    return isSound ? std::optional(Placement{position, static_cast<float>(radius)}) : std::nullopt;
}

std::string journalText(const std::vector<LightEdit>& edits) {
    if (edits.empty()) return "";
    std::string text = "// Edits that were not saved. lightbake view takes them up again; delete this to drop them.\n[";
    for (const LightEdit& edit : edits) {
        text += &edit == edits.data() ? "\n" : ",\n";
        text += fmt::format(R"(  {{"file": {}, "id": {}, "preset": {}, "index": {}, "was": {}, "now": {}}})",
                            jsonString(edit.file), jsonString(edit.id), jsonString(edit.preset), edit.index,
                            placementJson(edit.was), placementJson(edit.now));
    }
    return text + "\n]\n";
}

}  // namespace

std::string describe(const LightEdit& edit) {
    if (!edit.now) return "";
    const std::string radius = "radius " + formatShort(edit.now->radius);
    if (!edit.was) return fmt::format("a new light at {}, {}", formatShort(edit.now->position), radius);
    std::string text =
        fmt::format("{} at {}", edit.id.empty() ? "the light" : inQuotes(edit.id), formatShort(edit.was->position));
    if (edit.now->position != edit.was->position) text += " moved to " + formatShort(edit.now->position);
    if (edit.now->radius != edit.was->radius) text += " given " + radius;
    return text;
}

Journal::Journal(const std::filesystem::path& level) : m_path(std::filesystem::path(level) += ".unsaved") {}

std::string Journal::textOnDisk() const {
    std::error_code error;
    // A level's folder may come from anyone, and a link would have us write elsewhere.
    if (std::filesystem::is_symlink(m_path, error))
        throw Failure(codes::cannotRead, m_path, "this is a link", "delete it");
    return std::filesystem::exists(m_path, error) ? readTextBytes(m_path) : "";
}

std::vector<LightEdit> Journal::read() {
    const std::string text = textOnDisk();
    if (text.empty()) return {};
    const JsonDocument document(text);
    bool isSound = document.problems().empty() && document.root().is(JsonKind::Array);
    std::vector<LightEdit> edits;
    for (const JsonValue item : document.root().items()) {
        const double index = std::clamp(item["index"].number(), 0.0, double{limits::lights});
        edits.push_back({std::string(item["file"].string()), std::string(item["id"].string()),
                         std::string(item["preset"].string()), static_cast<std::size_t>(index),
                         placementIn(item["was"]), placementIn(item["now"])});
        isSound = isSound && edits.back().now && (edits.back().was || item["was"].is(JsonKind::Null));
    }
    if (!isSound) throw Failure(codes::cannotRead, m_path, "these unsaved edits are damaged", "delete the file");
    m_text = text;
    return edits;
}

void Journal::write(const std::vector<LightEdit>& edits) {
    const std::string text = journalText(edits);
    if (text == m_text) return;
    if (const std::string onDisk = textOnDisk(); !onDisk.empty() && onDisk != m_text) {
        if (text.empty()) return m_text.clear();
        throw Failure(codes::cannotWrite, m_path, "this file holds other edits, so yours are kept nowhere yet",
                      "save them, and close any other viewer of this level");
    }
    if (text.empty()) {
        std::error_code error;
        std::filesystem::remove(m_path, error);
        if (error) throw Failure(codes::cannotWrite, m_path, "cannot delete this file: " + error.message());
    } else {
        writeAtomically(m_path, text);
    }
    m_text = text;
}

}  // namespace lightbake::live
