#include "live/draft.hpp"

#include <algorithm>
#include <cmath>
#include <lightbake/codes.hpp>
#include <lightbake/limits.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "authoring/source_edits.hpp"

namespace lightbake::live {
namespace {

/// Equal within the rounding that saving introduces.
bool isSame(double left, double right) {
    return std::abs(left - right) <= 2 * editTolerance;
}

bool isSame(Point left, Point right) {
    return isSame(left.x, right.x) && isSame(left.y, right.y);
}

/// Three-way merge of one key. Returns false if the edit and the file changed it to different values.
template <typename Value>
bool merge(Value& was, Value& now, const Value& inFile) {
    if (was == now || isSame(now, inFile)) now = inFile;
    if (now != inFile && !isSame(was, inFile)) return false;
    was = inFile;
    return true;
}

std::string nameFromLevel(const LoadedLevel& loaded, std::uint32_t file) {
    const std::filesystem::path folder = std::filesystem::absolute(loaded.sources.front()->path).parent_path();
    return pathToText(
        os::absolutePath(loaded.sources[file]->path).lexically_normal().lexically_relative(folder.lexically_normal()));
}

Point withinLimits(Point point) {
    return {std::clamp(point.x, -limits::coordinate, limits::coordinate),
            std::clamp(point.y, -limits::coordinate, limits::coordinate)};
}

Placement placementOfCopy(const Placement& placement, const Origin& from, const Origin& to) {
    const double scale = to.scale / from.scale;
    return {(placement.position - from.offset) * scale + to.offset, static_cast<float>(placement.radius * scale)};
}

}  // namespace

Draft::Draft(std::vector<LightEdit> edits) : m_base(std::make_shared<LoadedLevel>()) {
    for (LightEdit& edit : edits) m_entries.push_back({std::move(edit), std::nullopt});
}

void Draft::rebase(std::shared_ptr<const LoadedLevel> base) {
    m_base = std::move(base);
    apply();
}

Placement Draft::placementOf(std::size_t light) const {
    return {m_level.lights[light].position, m_level.lights[light].radius};
}

std::string Draft::fileOf(std::size_t light) const {
    const Span span = m_base->origins.lights[light].span;
    return span && !m_base->sources[span.file]->isMap ? nameFromLevel(*m_base, span.file) : "";
}

/// Matches by id, else by position within the same file. Prefers the most similar, then the nearest in the list.
std::optional<std::size_t> Draft::find(const LightEdit& edit, const std::vector<bool>& taken) const {
    std::optional<std::size_t> best;
    std::pair<int, double> bestScore;
    const std::vector<Light>& lights = m_base->level.lights;
    const Placement& was = *edit.was;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index];
        const bool hasId = !edit.id.empty() && equalsIgnoringCase(light.id, edit.id);
        const bool stayed = isSame(light.position, was.position);
        if (taken[index] || !(hasId || stayed || isSame(light.position, edit.now->position))) continue;
        const std::string file = fileOf(index);
        if (file.empty() || (!hasId && (file != edit.file || (!edit.id.empty() && !light.id.empty())))) continue;
        const std::pair score(8 * hasId + 4 * stayed + 2 * (light.preset == edit.preset) + (light.radius == was.radius),
                              -std::abs(static_cast<double>(index) - static_cast<double>(edit.index)));
        if (best && score <= bestScore) continue;
        best = index;
        bestScore = score;
    }
    return best;
}

/// Whether a new light has been saved already: by another viewer, or just before a crash.
bool Draft::isInFile(const LightEdit& edit) const {
    const Light added = resolveNewLight(m_base->level, {*edit.now, edit.preset});
    return std::ranges::count(m_base->level.lights, added) > 0;
}

void Draft::apply() {
    m_level = m_base->level;
    std::vector<bool> taken(m_level.lights.size());
    for (auto& [edit, light] : m_entries) {
        light.reset();
        if (!edit.now || m_base->sources.empty()) continue;
        if (!edit.was && isInFile(edit)) edit.was = edit.now;
        if (!edit.was) {
            if (!edit.preset.empty() && !m_level.presets.contains(edit.preset)) continue;
            light = m_level.lights.size();
            m_level.lights.push_back(resolveNewLight(m_level, {*edit.now, edit.preset}));
            continue;
        }
        const std::optional<std::size_t> found = find(edit, taken);
        if (!found) continue;
        const Light& target = m_level.lights[*found];
        Placement was = *edit.was;
        Placement now = *edit.now;
        if (!merge(was.position, now.position, target.position) || !merge(was.radius, now.radius, target.radius) ||
            now.radius * target.stretch > limits::reach) {
            continue;
        }
        edit = {fileOf(*found), target.id, target.preset, *found, was, now};
        light = found;
        taken[*found] = true;
        placeWithCopies(*found, now);
    }
}

std::vector<std::size_t> Draft::copiesOf(std::size_t light) const {
    const std::vector<Origin>& origins = m_base->origins.lights;
    std::vector<std::size_t> copies;
    for (std::size_t other = 0; light < origins.size() && other < origins.size(); ++other) {
        if (origins[other].span == origins[light].span && origins[other].offset != origins[light].offset)
            copies.push_back(other);
    }
    return copies;
}

void Draft::placeWithCopies(std::size_t light, const Placement& placement) {
    m_level.lights[light].position = placement.position;
    m_level.lights[light].radius = placement.radius;
    for (const std::size_t copy : copiesOf(light)) {
        const Placement there = placementOfCopy(placement, m_base->origins.lights[light], m_base->origins.lights[copy]);
        const bool isResized = placement.radius != m_base->level.lights[light].radius;
        m_level.lights[copy].position = there.position;
        m_level.lights[copy].radius = isResized ? there.radius : m_base->level.lights[copy].radius;
    }
}

std::size_t Draft::entryOf(std::size_t light) {
    const auto known = std::ranges::find(m_entries, std::optional(light), &Entry::light);
    if (known != m_entries.end()) return known - m_entries.begin();
    static_cast<void>(editableSourceOf(*m_base, light));
    const Light& original = m_level.lights[light];
    m_entries.push_back(
        {{fileOf(light), original.id, original.preset, light, placementOf(light), placementOf(light)}, light});
    return m_entries.size() - 1;
}

void Draft::record(const Step& step) {
    m_undone.clear();
    if (std::exchange(m_stepIsOpen, true) && !m_done.empty() && m_done.back().entry == step.entry) {
        m_done.back().after = step.after;
    } else {
        m_done.push_back(step);
    }
}

void Draft::place(std::size_t light, Placement placement) {
    // Copies share their text, so they share one edit: that of the first.
    if (const std::vector<std::size_t> copies = copiesOf(light); !copies.empty() && copies.front() < light) {
        const bool isResized = placement.radius != m_level.lights[light].radius;
        placement = placementOfCopy(placement, m_base->origins.lights[light], m_base->origins.lights[copies.front()]);
        light = copies.front();
        if (!isResized) placement.radius = m_level.lights[light].radius;
    }
    const Light& target = m_level.lights[light];
    placement.position = withinLimits(placement.position);
    if (placement.radius != target.radius) {
        const auto maxRadius = static_cast<float>(std::floor(limits::reach / std::max(target.stretch, 1.F)));
        placement.radius = std::max(std::min(placement.radius, maxRadius), 1.F);
    }
    if (placement == placementOf(light)) return;
    const std::size_t entry = entryOf(light);
    record({entry, placementOf(light), placement});
    m_entries[entry].edit.now = placement;
    placeWithCopies(light, placement);
}

std::size_t Draft::add(Point position, const std::string& preset) {
    if (m_base->sources.empty()) throw Failure(codes::cannotWrite, {}, "the level has errors", "fix them first");
    static_cast<void>(editableSourceOf(*m_base));
    const auto found = m_level.presets.find(preset);
    const bool hasPreset = found != m_level.presets.end() && preset != m_level.defaults.preset;
    const NewLight light{{withinLimits(position), (hasPreset ? found->second : m_level.defaults).radius},
                         hasPreset ? preset : ""};
    const std::size_t index = m_level.lights.size();
    m_level.lights.push_back(resolveNewLight(m_level, light));
    m_entries.push_back({{nameFromLevel(*m_base, 0), "", light.preset, index, std::nullopt, light.placement}, index});
    record({m_entries.size() - 1, std::nullopt, light.placement});
    endStep();
    return index;
}

bool Draft::takeStep(std::vector<Step>& from, std::vector<Step>& to) {
    endStep();
    if (from.empty()) return false;
    const Step step = from.back();
    from.pop_back();
    LightEdit& edit = m_entries[step.entry].edit;
    if (!step.before && edit.was) {
        throw Failure(codes::cannotWrite, m_base->level.path, "the light that this step added is saved",
                      "delete it in your editor");
    }
    if (step.before && step.after && edit.now) {
        // Only what the step changed: the file may have changed the rest since.
        if (step.before->position != step.after->position) edit.now->position = step.before->position;
        if (step.before->radius != step.after->radius) edit.now->radius = step.before->radius;
    } else {
        edit.now = step.before;
    }
    to.push_back({step.entry, step.after, step.before});
    apply();
    return true;
}

bool Draft::undo() {
    return takeStep(m_done, m_undone);
}

bool Draft::redo() {
    return takeStep(m_undone, m_done);
}

std::vector<LightEdit> Draft::unsaved() const {
    std::vector<LightEdit> edits;
    for (const Entry& entry : m_entries) {
        if (entry.edit.isUnsaved()) edits.push_back(entry.edit);
    }
    return edits;
}

std::vector<LightEdit> Draft::setAside() const {
    std::vector<LightEdit> edits;
    for (const Entry& entry : m_entries) {
        if (entry.edit.isUnsaved() && !entry.light && !m_base->sources.empty()) edits.push_back(entry.edit);
    }
    return edits;
}

void Draft::discard() {
    m_entries.clear();
    m_done.clear();
    m_undone.clear();
    apply();
}

void Draft::verify(const std::vector<std::vector<Edit>>& edits, LoadOptions options) const {
    options.files = [&](const std::filesystem::path& path) -> std::optional<std::string> {
        for (std::size_t file = 0; file < edits.size(); ++file) {
            const SourceFile& source = *m_base->sources[file];
            if (source.path == path) return applyEdits(source.text, edits[file]);
        }
        return std::nullopt;
    };
    const LoadedLevel saved = loadLevel(m_base->sources.front()->path, options);

    // New lights are read after the level's own, and before those of its includes and its map.
    std::vector<Light> wanted = m_level.lights;
    const auto own = std::ranges::count_if(m_base->origins.lights, [](const Origin& at) { return at.span.file == 0; });
    std::rotate(wanted.begin() + own, wanted.begin() + std::ssize(m_base->level.lights), wanted.end());
    const auto isAsWanted = [](Light read, const Light& light) {
        if (isSame(read.position, light.position)) read.position = light.position;
        if (isSame(read.radius, light.radius)) read.radius = light.radius;
        return read == light;
    };
    if (saved && std::ranges::equal(saved.level.lights, wanted, isAsWanted)) return;
    throw Failure(codes::cannotWrite, m_base->level.path,
                  "nothing was saved, since the edited text would not read back as these lights",
                  "type the numbers in your editor");
}

void Draft::save(LoadOptions options) {
    endStep();
    std::vector<std::vector<Edit>> edits(m_base->sources.size());
    std::vector<std::vector<LightEdit*>> saved(edits.size());
    std::vector<NewLight> added;
    for (auto& [edit, light] : m_entries) {
        if (!light || !edit.isUnsaved()) continue;
        const std::uint32_t file = edit.was ? m_base->origins.lights[*light].span.file : 0;
        saved[file].push_back(&edit);
        if (edit.was) {
            std::ranges::move(editsToPlace(*m_base, *light, *edit.now), std::back_inserter(edits[file]));
        } else {
            added.push_back({*edit.now, edit.preset});
        }
    }
    if (edits.empty()) return;
    std::ranges::move(editsToAdd(*m_base, added), std::back_inserter(edits.front()));
    verify(edits, std::move(options));
    for (std::size_t file = 0; file < edits.size(); ++file) {
        if (!edits[file].empty()) saveEdits(*m_base->sources[file], edits[file]);
        for (LightEdit* edit : saved[file]) edit->was = edit->now;
    }
}

}  // namespace lightbake::live
