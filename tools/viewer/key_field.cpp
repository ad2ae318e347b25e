#include "key_field.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <lightbake/parse_color.hpp>
#include <lightbake/text.hpp>

#include "authoring/item_values.hpp"
#include "gui.hpp"

namespace lightbake::viewer {
namespace {

void showTextField(const Key& key, std::string_view value, bool isMixed, FieldInput& input) {
    std::string text = isMixed ? "" : textOfValue(value);
    const std::string hint = isMixed                   ? "differs"
                             : key.defaultNote.empty() ? describeType(key)
                                                       : std::string(key.defaultNote);
    if (ImGui::InputTextWithHint("##text", hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll))
        input.typed = valueFromText(key, text);
    input.isTyping = ImGui::IsItemActive();
    input.hasTextField = true;
}

/// A button to drag sideways.
void showNumberHandle(const Key& key, double number, FieldInput& input) {
    const float width = ImGui::GetFrameHeight();
    const bool isCoarse = key.type == KeyType::Integer || key.unit == "pixels" || key.unit.starts_with("degrees");
    const float speed = key.type == KeyType::Integer ? 0.1F : isCoarse ? 0.5F : key.max <= 1 ? 0.004F : 0.01F;
    // ImGui rounds to the format's decimals. What it would print is hidden, and an arrow is drawn in its place.
    ImGui::SetNextItemWidth(width);
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    const bool isDragged = ImGui::DragScalar("##drag", ImGuiDataType_Double, &number, speed, &key.min, &key.max,
                                             isCoarse ? "%.0f" : "%.2f", ImGuiSliderFlags_NoInput);
    ImGui::PopStyleColor();
    const ImVec2 corner = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddText(
        {corner.x + (width - ImGui::CalcTextSize("\u2194").x) / 2, corner.y + ImGui::GetStyle().FramePadding.y},
        ImGui::GetColorU32(ImGuiCol_Text), "\u2194");
    if (isDragged && (number != 0 || !key.notZero)) input.value = formatShort(number);
}

void showColorPicker(std::string_view value, FieldInput& input) {
    const Color old = value.empty() ? Color{} : parseColor(JsonDocument(value).root()).color.value_or(Color{});
    std::array channels{old.r, old.g, old.b, old.a};
    if (ImGui::ColorEdit4("##color", channels.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar))
        input.value = jsonString(toHex({channels[0], channels[1], channels[2], channels[3]}));
}

void showChoices(const std::vector<std::string_view>& choices, const std::string& current, FieldInput& input) {
    if (!ImGui::BeginCombo("##choices", "", ImGuiComboFlags_NoPreview)) return;
    int id = 0;
    for (const std::string_view choice : choices) {
        if (textSelectable(id++, choice, equalsIgnoringCase(choice, current))) input.value = jsonString(choice);
    }
    ImGui::EndCombo();
}

std::vector<std::string_view> choicesFor(const Key& key, const Level& level) {
    if (key.type == KeyType::Choice || key.type == KeyType::Shape) return {key.choices.begin(), key.choices.end()};
    std::vector<std::string_view> names;
    if (key.name != "preset") return names;
    for (const auto& [name, preset] : level.presets) names.push_back(name);
    return names;
}

}  // namespace

FieldInput showField(const Key& key, std::string_view value, const Level& level, const FieldOptions& options) {
    FieldInput input;
    const std::string text = textOfValue(value);
    if (key.type == KeyType::Boolean && (value.empty() || text == "true" || text == "false")) {
        // A switch with no value of its own is on.
        const bool wasOn = text != "false";
        bool isOn = wasOn;
        if (ImGui::Checkbox("##switch", &isOn) || options.takesFocus) input.value = wasOn ? "false" : "true";
        return input;
    }
    const std::vector<std::string_view> choices = choicesFor(key, level);
    const bool isNumber = key.type == KeyType::Number || key.type == KeyType::Integer;
    const std::optional<double> number = isNumber ? parseNumber(text) : std::nullopt;
    const bool hasButton = key.type == KeyType::Color || !choices.empty() || number;
    if (number) showNumberHandle(key, *number, input);
    if (key.type == KeyType::Color) showColorPicker(value, input);
    if (!choices.empty()) showChoices(choices, text, input);
    if (hasButton) ImGui::SameLine();
    ImGui::SetNextItemWidth(options.width -
                            (hasButton ? ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x : 0));
    if (options.takesFocus) ImGui::SetKeyboardFocusHere();
    showTextField(key, value, options.isMixed, input);
    return input;
}

}  // namespace lightbake::viewer
