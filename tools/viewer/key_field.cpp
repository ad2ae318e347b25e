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

void showTextField(const Key& key, std::string_view value, FieldInput& input) {
    std::string text = textOfValue(value);
    const std::string hint = key.defaultNote.empty() ? describeType(key) : std::string(key.defaultNote);
    if (ImGui::InputTextWithHint("##text", hint.c_str(), &text, ImGuiInputTextFlags_AutoSelectAll))
        input.typed = valueFromText(key, text);
    input.isTyping = ImGui::IsItemActive();
}

/// Drag it, or double-click to type.
void showNumberField(const Key& key, double number, FieldInput& input) {
    const bool isCoarse = key.type == KeyType::Integer || key.unit == "pixels" || key.unit.starts_with("degrees");
    const std::string shown = formatShort(number, 4);
    const std::size_t point = shown.find('.');
    const std::size_t decimals =
        std::max<std::size_t>(isCoarse ? 0 : 2, point == std::string::npos ? 0 : shown.size() - point - 1);
    const float speed = key.type == KeyType::Integer ? 0.1F : isCoarse ? 0.5F : key.max <= 1 ? 0.004F : 0.01F;
    const std::string format = fmt::format("%.{}f", decimals);
    if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &number, speed, &key.min, &key.max, format.c_str()))
        return;
    // What is typed arrives a digit at a time, so it may be out of range on the way.
    if (number < key.min || number > key.max || (number == 0 && key.notZero)) return;
    input.value = formatShort(number, key.type == KeyType::Integer ? 0 : 6);
}

void showColorPicker(std::string_view value, FieldInput& input) {
    const Color old = value.empty() ? Color{} : parseColor(JsonDocument(value).root()).color.value_or(Color{});
    std::array channels{old.r, old.g, old.b, old.a};
    if (ImGui::ColorEdit4("##color", channels.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar))
        input.value = jsonString(toHex({channels[0], channels[1], channels[2], channels[3]}));
}

/// With no `preview`, only its arrow shows.
void showChoices(const std::vector<std::string_view>& choices, const std::string& current, bool hasPreview,
                 FieldInput& input) {
    if (!ImGui::BeginCombo("##choices", current.c_str(), hasPreview ? 0 : ImGuiComboFlags_NoPreview)) return;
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

FieldInput showField(const Key& key, std::string_view value, const Level& level, float width, bool takesFocus) {
    FieldInput input;
    const std::string text = textOfValue(value);
    const std::vector<std::string_view> choices = choicesFor(key, level);
    const bool hasButton = key.type == KeyType::Color || (!choices.empty() && key.type != KeyType::Choice);
    if (hasButton) {
        if (key.type == KeyType::Color) {
            showColorPicker(value, input);
        } else {
            showChoices(choices, text, false, input);
        }
        ImGui::SameLine();
        width -= ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
    }
    ImGui::SetNextItemWidth(width);
    if (takesFocus) ImGui::SetKeyboardFocusHere();
    const bool takesNumber = (key.type == KeyType::Number || key.type == KeyType::Integer) && !key.orTrue;
    if (const std::optional<double> number = takesNumber ? parseNumber(text) : std::nullopt) {
        showNumberField(key, *number, input);
    } else if (key.type == KeyType::Choice) {
        showChoices(choices, text, true, input);
    } else if (key.type == KeyType::Boolean && (value.empty() || text == "true" || text == "false")) {
        // A flag with no value of its own is on.
        bool isOn = text != "false";
        if (ImGui::Checkbox("##flag", &isOn) || takesFocus) input.value = isOn == takesFocus ? "false" : "true";
    } else {
        showTextField(key, value, input);
    }
    return input;
}

}  // namespace lightbake::viewer
