#include "editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/text.hpp>
#include <utility>

#include "authoring/brief.hpp"
#include "live/handles.hpp"
#include "live/identity.hpp"

namespace lightbake::viewer {

Editor::Editor(live::Session& session, Stage& stage, Camera& camera, double unit)
    : m_session(session), m_stage(stage), m_camera(camera), m_unit(unit), m_selectedIn(draft().shared()) {
    m_state.pointer = camera.size() * 0.5;
    if (const std::size_t count = draft().unsavedCount(); count > 0)
        notify(fmt::format("Took up {} from last time.", counted(count, "unsaved edit")));
}

void Editor::notify(std::string notice, bool isFault) {
    m_state.notice = std::move(notice);
    m_state.noticeIsFault = isFault;
    m_noticeEnd = std::chrono::steady_clock::now() + std::chrono::seconds(isFault ? 8 : 4);
}

bool Editor::attempt(const std::function<void()>& action) {
    bool succeeded = true;
    try {
        action();
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        notify(briefTextOf(fault) + (fault.help.empty() ? "" : "; " + fault.help), true);
        succeeded = false;
    }
    followSelection();
    return succeeded;
}

bool Editor::update() {
    followSelection();
    const bool hasChanged = std::exchange(m_stageShowsOldDrag, false) || m_shownRevision != draft().revision();
    if (hasChanged) {
        const bool hadArea = !m_stage.area().empty();
        m_shownRevision = draft().revision();
        ++m_revision;
        m_stage.show(draft().loaded());
        if (!hadArea) showWholeMap();
        m_session.keepEdits();
    }
    if (m_state.notice.empty() || std::chrono::steady_clock::now() < m_noticeEnd) return hasChanged;
    m_state.notice.clear();
    return true;
}

bool Editor::isSelected(Item item) const {
    return std::binary_search(m_selection.begin(), m_selection.end(), item);
}

void Editor::select(std::vector<Item> items) {
    std::sort(items.begin(), items.end());
    items.erase(std::unique(items.begin(), items.end()), items.end());
    if (items != m_selection) draft().endStep();
    m_selection = std::move(items);
    m_selectedIn = draft().shared();
    m_selectedRevision = draft().revision();
}

void Editor::followSelection() {
    if (m_selectedRevision == draft().revision()) return;
    m_preview.reset();
    select(live::findAgain(m_selection, *m_selectedIn, draft().loaded()));
}

bool Editor::isMovable(Item item) const {
    return isEditable(draft().loaded(), item) && !originOf(draft().loaded(), item).isTraced;
}

void Editor::dropHiddenSelection() {
    for (const LayerRow& row : layerRows) {
        if (!row.kind || m_state.layers.*row.isShown || std::ranges::count(m_selection, *row.kind, &Item::kind) == 0)
            continue;
        std::vector<Item> items = m_selection;
        std::erase_if(items, [&row](Item item) { return item.kind == row.kind; });
        select(std::move(items));
    }
}

Reshaping Editor::selectedGeometry() const {
    Reshaping shapes;
    for (const Item item : m_selection) {
        if (auto geometry = geometryOf(level(), item)) shapes.emplace_back(item, std::move(*geometry));
    }
    return shapes;
}

std::vector<Item> Editor::markedItems() const {
    std::vector<Item> items;
    for (const LayerRow& row : layerRows) {
        const std::size_t count = row.kind && m_state.layers.*row.isShown ? countOf(draft().loaded(), *row.kind) : 0;
        for (std::size_t index = 0; index < count; ++index) items.push_back({*row.kind, index});
    }
    return items;
}

std::vector<Item> Editor::movableItems() const {
    std::vector<Item> items = markedItems();
    std::erase_if(items, [this](Item item) { return !isMovable(item); });
    return items;
}

void Editor::showSelectedKinds() {
    for (const LayerRow& row : layerRows) {
        if (!row.kind) continue;
        m_state.layers.*row.isShown |=
            row.kind == m_state.tool || std::ranges::count(m_selection, *row.kind, &Item::kind) > 0;
    }
}

void Editor::takeTool(std::optional<ItemKind> tool) {
    m_state.tool = tool;
    if (!m_state.toolTakes(m_state.shape)) m_state.shape = Polygon{};
    showSelectedKinds();
}

void Editor::showWholeMap() {
    m_camera.fit(m_stage.area(), m_state.canvas);
}

void Editor::goToNextFinding() {
    const check::Findings& findings = m_session.findings();
    for (std::size_t tried = 0; tried < findings.size(); ++tried) {
        const check::Finding& finding = findings[m_nextFinding++ % findings.size()];
        if (!finding.place) continue;
        m_camera.setZoom(std::max(m_camera.zoom(), 0.5), m_state.pointer);
        m_camera.centerOn(*finding.place);
        m_camera.pan(m_state.canvas.middle() - m_camera.size() * 0.5);
        m_state.layers.findings = true;
        return notify(briefTextOf(finding.diagnostic), true);
    }
    notify("No finding has a place to go to.");
}

bool Editor::preview(const Reshaping& reshaping) {
    const auto check = [&] {
        for (const auto& [item, geometry] : reshaping) static_cast<void>(valuesWith(draft().loaded(), item, geometry));
    };
    if (!m_preview && !attempt(check)) return false;
    if (!m_preview) m_preview = draft().level();
    for (const auto& [item, geometry] : reshaping) setGeometry(*m_preview, item, geometry);
    if (std::ranges::all_of(reshaping, [](const auto& each) { return each.first.kind == ItemKind::Light; })) {
        for (const auto& [item, geometry] : reshaping) m_stage.showLight(*m_preview, item.index);
    } else {
        m_stage.showLighting(*m_preview);
    }
    ++m_revision;
    return true;
}

void Editor::endPreview() {
    m_stageShowsOldDrag |= m_preview.has_value();
    m_preview.reset();
}

void Editor::reshape(const Reshaping& reshaping) {
    attempt([&] {
        std::vector<ItemChange> changes;
        for (const auto& [item, geometry] : reshaping)
            changes.push_back({item, valuesWith(draft().loaded(), item, geometry)});
        draft().change(changes);
        select(m_selection);
    });
}

void Editor::setKey(std::span<const Item> items, const Key& key, std::string_view value) {
    attempt([&] {
        std::vector<ItemChange> changes;
        for (const Item item : items) {
            changes.push_back({item, valuesOf(draft().loaded(), item)});
            setValue(*changes.back().values, key.name, value);
        }
        const std::size_t count = countOf(draft().loaded(), items.front().kind);
        const std::vector<Item> changed = draft().change(changes);
        // Keyframes are numbered by their hours, and a mask's pieces may become more or fewer.
        const bool isRenumbered =
            key.scope == Scope::Keyframe || count != countOf(draft().loaded(), items.front().kind);
        if (!changed.empty() && items.front().kind != ItemKind::Level) select(isRenumbered ? changed : m_selection);
    });
}

void Editor::add(const NewItem& item) {
    attempt([&] { select(draft().add({&item, 1})); });
    showSelectedKinds();
}

void Editor::deleteSelection() {
    std::vector<ItemChange> changes;
    for (const Item item : m_selection) changes.push_back({item, std::nullopt});
    draft().endStep();
    attempt([&] {
        draft().change(changes);
        select({});
    });
}

void Editor::duplicateSelection() {
    // Far enough to grab at this zoom, and on the grid.
    const double offset = std::ceil(16 * m_unit / m_camera.zoom() / m_state.grid) * m_state.grid;
    attempt([&] {
        std::vector<ItemChange> copies;
        for (const auto& [item, geometry] : selectedGeometry())
            copies.push_back({item, valuesWith(draft().loaded(), item, live::movedBy(geometry, {offset, offset}))});
        if (!copies.empty()) select(draft().duplicate(copies));
    });
}

void Editor::undo() {
    if (!draft().canUndo()) return notify("Nothing to undo.");
    attempt([this] { select(*draft().undo()); });
    showSelectedKinds();
}

void Editor::redo() {
    if (!draft().canRedo()) return notify("Nothing to redo.");
    attempt([this] { select(*draft().redo()); });
    showSelectedKinds();
}

void Editor::save() {
    const std::size_t before = draft().unsavedCount();
    if (before == 0) return notify("Nothing to save.");
    if (!attempt([this] { m_session.save(); })) return;
    const std::size_t left = draft().unsavedCount();
    notify(fmt::format("Saved {}{}", counted(before - std::min(left, before), "edit"),
                       left == 0 ? "." : fmt::format(", but not the {} set aside.", left)),
           left > 0);
}

void Editor::close(OnClose unsavedEdits) {
    if (unsavedEdits == OnClose::Save) save();
    if (unsavedEdits == OnClose::Discard) attempt([this] { draft().discard(); });
    const bool isKept = m_session.keepEdits();
    // Closing twice keeps them too.
    const bool keeps = unsavedEdits == OnClose::Keep || (unsavedEdits == OnClose::Ask && m_state.asksToClose);
    m_isDone = draft().unsavedCount() == 0 || (keeps && isKept);
    m_state.asksToClose = true;
}

}  // namespace lightbake::viewer
