#include "inspector.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/json.hpp>
#include <lightbake/text.hpp>
#include <utility>

#include "authoring/brief.hpp"
#include "gui.hpp"
#include "key_field.hpp"

namespace lightbake::viewer {
namespace {

/// The game or an export writes these.
bool isBookkeeping(const Key& key) {
    return key.name == "saved_game" || key.name == "checksum" || key.name == "version";
}

bool hasPlace(ItemKind kind) {
    return std::ranges::count(layerRows, std::optional(kind), &LayerRow::kind) > 0;
}

std::string helpOf(const Key& key) {
    std::string help(key.summary);
    std::erase(help, '`');
    const std::string range = rangeOf(key);
    return fmt::format("{} It takes {}{}{}{}{}.", help, describeType(key), range.empty() ? "" : ": ", range,
                       key.unit.empty() || range.empty() ? "" : " ", range.empty() ? "" : key.unit);
}

float fieldLeft() {
    return 8.2F * ImGui::GetFontSize();
}

}  // namespace

std::string titleOf(const Level& level, Item item) {
    const Key* key = namingKeyOf(item.kind);
    const std::string name = nameOf(level, item) + (key ? textOfValue(valueOf(*key, ownerOf(level, item))) : "");
    return std::string(nounOf(item.kind)) + (name.empty() ? "" : " " + name);
}

std::string placeOfItem(const LoadedLevel& loaded, Item item) {
    const Span span = item.kind == ItemKind::Level ? Span{} : originOf(loaded, item).span;
    const Location location = span ? locate(loaded.sources, span) : Location{loaded.level.path};
    return briefPlaceOf(location) + (isEditable(loaded, item) ? "" : ", a map");
}

void Inspector::updateSubject() {
    const LoadedLevel& loaded = m_editor.draft().loaded();
    std::vector<Item> items = m_editor.selection();
    if (items.empty()) items = {Item{ItemKind::Level}};
    if (items == m_subject.items && m_subject.revision == m_editor.draft().revision()) return;
    if (items != m_subject.items) m_filter.clear();
    m_subject = {std::move(items), m_editor.draft().revision()};
    m_subject.isEditable = std::ranges::all_of(m_subject.items, [&](Item item) { return isEditable(loaded, item); });
    const Item first = m_subject.items.front();
    if (!m_subject.isEditable || first.kind != m_subject.items.back().kind) return;
    m_subject.values = valuesOf(loaded, first);
    for (const Item item : std::span(m_subject.items).subspan(1)) {
        for (const Key* key : changedKeys(scopeOf(first.kind), m_subject.values, valuesOf(loaded, item))) {
            if (std::ranges::count(m_subject.mixed, key) == 0) m_subject.mixed.push_back(key);
        }
    }
}

void Inspector::showHeading() {
    const LoadedLevel& loaded = m_editor.draft().loaded();
    const std::vector<Item>& items = m_subject.items;
    const Item first = items.front();
    const std::string_view noun = first.kind == items.back().kind ? nounOf(first.kind) : "item";
    showText(items.size() == 1 ? titleOf(loaded.level, first) : counted(items.size(), noun), palette::accent);
    if (items.size() == 1) {
        ImGui::SameLine();
        showText(placeOfItem(loaded, first), palette::dim);
        const Origin& origin = originOf(loaded, first);
        if (origin.scale != 1 || origin.offset != Point{})
            showText(fmt::format("before scale {} and offset {}", origin.scale, formatShort(origin.offset)),
                     palette::dim);
    }
    if (first.kind == ItemKind::Level) return;
    if (ImGui::Button("\u2039 Level")) m_action = [this] { m_editor.select({}); };
    ImGui::BeginDisabled(!m_subject.isEditable);
    ImGui::SameLine();
    if (ImGui::Button("Delete")) m_action = [this] { m_editor.deleteSelection(); };
    if (hasPlace(first.kind)) {
        ImGui::SameLine();
        if (ImGui::Button("Duplicate")) m_action = [this] { m_editor.duplicateSelection(); };
    }
    ImGui::EndDisabled();
}

std::vector<const Key*> Inspector::keysToShow() const {
    const std::string filter = lowerCase(trimmed(m_filter));
    const Scope scope = scopeOf(m_subject.items.front().kind);
    const Key* exact = findKey(scope, filter);
    std::vector<const Key*> keys;
    for (const Key& key : keysOf(scope)) {
        // An outline is drawn, not chosen. A mask may also be placed by a rectangle.
        const bool isOtherOutline = key.isOutline && key.type != KeyType::Path &&
                                    !m_subject.values.contains(key.name) &&
                                    !(key.name == "rect" && m_subject.values.contains("mask"));
        if (key.type == KeyType::Group || isBookkeeping(key) || isOtherOutline) continue;
        if (&key == exact || key.name.find(filter) != std::string_view::npos) keys.push_back(&key);
    }
    std::stable_partition(keys.begin(), keys.end(),
                          [&](const Key* key) { return key == exact || key->name == "preset"; });
    return keys;
}

/// In the units of the item's file.
std::string Inspector::inheritedValue(const Key& key) const {
    const LoadedLevel& loaded = m_editor.draft().loaded();
    const Item item = m_subject.items.front();
    const std::string value = valueOf(key, ownerOf(loaded.level, item));
    if (key.type == KeyType::Color && !value.empty()) return jsonString(normalizedValue(key, value));
    const std::optional<double> number = key.unit == "pixels" ? parseNumber(value) : std::nullopt;
    if (number) return formatShort(*number / originOf(loaded, item).scale, 4);
    return value == "[]" ? "" : value;
}

bool Inspector::showKey(const Key& key, bool takesFocus) {
    const bool isMixed = std::ranges::count(m_subject.mixed, &key) > 0;
    const bool isSet = isMixed || m_subject.values.contains(key.name);
    ImGui::AlignTextToFramePadding();
    showText(key.name, isMixed ? palette::warning : isSet ? palette::text : palette::dim);
    if (wantsTooltip()) showTooltip(helpOf(key) + (isMixed ? " The selected items differ in it." : ""));
    ImGui::SameLine(fieldLeft());
    if (const std::optional<ItemKind> kind = kindHeldBy(key)) {
        showItemsOf(*kind);
        return false;
    }

    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight();
    const float width = right - ImGui::GetCursorPosX() - ImGui::GetStyle().ItemInnerSpacing.x;
    const std::string value =
        m_subject.values.contains(key.name) ? std::string(valueIn(m_subject.values, key.name)) : inheritedValue(key);
    ImGui::BeginDisabled(!m_subject.isEditable);
    ImGui::PushStyleColor(ImGuiCol_Text, toImGui(isSet ? palette::text : overlay::faded(palette::dim, 0.8)));
    ImGui::PushStyleColor(ImGuiCol_TextDisabled, toImGui(overlay::faded(palette::dim, 0.4)));
    FieldInput input =
        showField(key, value, m_editor.draft().level(), {width, takesFocus && m_subject.isEditable, isMixed});
    ImGui::PopStyleColor(2);
    if (isSet && !key.required && (!key.isOutline || key.type == KeyType::Path)) {
        ImGui::SameLine(right);
        if (ImGui::Button("\u00d7", {ImGui::GetFrameHeight(), 0})) input.value = "";
        showTooltip("Remove this key.");
    }
    ImGui::EndDisabled();
    if (input.typed) m_typing = {m_subject.items, &key, *input.typed};
    m_isTyping |= input.isTyping && m_typing && m_typing->key == &key;
    if (input.value) m_action = [this, &key, input] { m_editor.setKey(m_subject.items, key, *input.value); };
    return takesFocus && m_subject.isEditable && input.hasTextField;
}

/// Shows a state or a keyframe too, so that edits to it can be seen.
void Inspector::open(Item item) {
    const Level& level = m_editor.draft().level();
    if (item.kind == ItemKind::State) m_editor.stage().setState(level.states[item.index].name);
    if (item.kind == ItemKind::Keyframe) m_editor.stage().setHour(level.day[item.index].hour);
    m_editor.select({item});
}

void Inspector::showItemsOf(ItemKind kind) {
    const LoadedLevel& loaded = m_editor.draft().loaded();
    const std::size_t count = countOf(loaded, kind);
    if (hasPlace(kind)) return showText(std::to_string(count), palette::dim);
    ImGui::BeginGroup();
    for (Item item{kind}; item.index < count; ++item.index) {
        const std::string title = titleOf(loaded.level, item);
        if (textButton(static_cast<int>(item.index), title.substr(title.find(' ') + 1)))
            m_action = [this, item] { open(item); };
    }
    if (m_subject.isEditable && (kind != ItemKind::Defaults || count == 0)) showAddButton(kind);
    ImGui::EndGroup();
}

void Inspector::showAddButton(ItemKind kind) {
    NewItem item{kind};
    if (kind == ItemKind::Keyframe) setValue(item.values, "hour", formatShort(m_editor.stage().lights().getHour()));
    if (containerOf(kind)->type != KeyType::Table) {
        if (ImGui::Button(kind == ItemKind::Keyframe ? "Add at this hour" : "Add"))
            m_action = [this, item] { m_editor.add(item); };
        return;
    }
    if (ImGui::Button("Add\u2026")) {
        m_newName.clear();
        ImGui::OpenPopup("name");
    }
    if (!ImGui::BeginPopup("name")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (ImGui::InputTextWithHint("##name", "its name, then Enter", &m_newName, ImGuiInputTextFlags_EnterReturnsTrue)) {
        item.name = trimmed(m_newName);
        if (!item.name.empty()) m_action = [this, item] { m_editor.add(item); };
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void Inspector::show() {
    if (m_editor.draft().revision() == 0) return;
    updateSubject();
    showHeading();
    if (m_subject.items.front().kind != m_subject.items.back().kind) return;
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(m_editor.state().wantsToFindKey, false)) ImGui::SetKeyboardFocusHere();
    bool takesFocus =
        ImGui::InputTextWithHint("##find", "Find a key (Ctrl+F)", &m_filter,
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    bool isFocusTaken = !takesFocus;
    ImGui::BeginChild("keys");
    for (const Key* key : keysToShow()) {
        ImGui::PushID(key);
        isFocusTaken |= showKey(*key, std::exchange(takesFocus, false));
        ImGui::PopID();
    }
    ImGui::EndChild();
    // Or what is typed next would be taken for shortcuts.
    if (!isFocusTaken) m_editor.state().wantsToFindKey = true;
}

void Inspector::finishFrame(bool cancelsTyping) {
    if (cancelsTyping) m_typing.reset();
    if (!std::exchange(m_isTyping, false) && m_typing) {
        const Typing typing = *std::exchange(m_typing, std::nullopt);
        // The items are others by now if a file has changed.
        if (typing.items == m_subject.items) m_editor.setKey(typing.items, *typing.key, typing.value);
        m_editor.draft().endStep();
    }
    if (m_action) {
        if (!std::exchange(m_isInStep, true)) m_editor.draft().endStep();
        std::exchange(m_action, nullptr)();
    }
    if (!ImGui::IsAnyItemActive() && std::exchange(m_isInStep, false)) m_editor.draft().endStep();
}

}  // namespace lightbake::viewer
