#pragma once

#include <functional>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <optional>

#include "lsp/project.hpp"

namespace lightbake::lsp {

/// A name or a value in a document, and what the table of keys makes of it. The `file` of its span means nothing.
struct Place {
    enum class Role { KeyName, ColumnName, PresetName, RuleName, SettingName, Severity, Value };

    Role role = Role::Value;
    Span span;
    std::string text;           ///< Without its quotes.
    const Key* key = nullptr;   ///< That it names, or is a value of.
    std::span<const Key> keys;  ///< That a name could be.
    std::string rule;           ///< That a setting belongs to.
    Span parent;                ///< The JSON object that a name is in.
    bool isItem = false;        ///< It is inside its key's list or table, not the whole value.
    JsonValue json;             ///< Only while `forEachPlace` runs.
};

/// Visits the names and the plain values of a level's JSON. A colour is one value, however it is spelled.
void forEachPlace(JsonValue root, const std::function<void(const Place&)>& visit);

/// What the cursor is on.
[[nodiscard]] std::optional<Place> placeAt(const Document& document, std::uint32_t offset);

/// What is being typed at the cursor, even if it is nothing yet. Its span is what a completion replaces.
[[nodiscard]] std::optional<Place> placeBeingTyped(const Document& document, std::uint32_t offset);

}  // namespace lightbake::lsp
