#pragma once

#include <functional>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <optional>
#include <span>

#include "lsp/project.hpp"

namespace lightbake::lsp {

/// A name or value in a document, and its meaning in the key table. `span.file` is unused.
struct Place {
    enum class Role { KeyName, ColumnName, PresetName, RuleName, SettingName, Severity, Value };

    Role role = Role::Value;
    Span span;
    std::string text;           ///< Without its quotes.
    const Key* key = nullptr;   ///< The key that it names, or is a value of.
    std::span<const Key> keys;  ///< The keys that are valid here.
    std::string rule;           ///< The rule that a setting belongs to.
    Span parent;                ///< The JSON object that a name is in.
    bool isItem = false;        ///< It is inside its key's list or table, not the whole value.
    JsonValue json;             ///< Only while `forEachPlace` runs.
};

/// Visits the names and the plain values of a level's JSON. A colour is one value, however it is spelled.
void forEachPlace(JsonValue root, const std::function<void(const Place&)>& visit);

[[nodiscard]] std::optional<Place> placeAt(const Document& document, std::uint32_t offset);

/// The token being typed at the cursor, possibly empty. Its span is what a completion replaces.
[[nodiscard]] std::optional<Place> placeBeingTyped(const Document& document, std::uint32_t offset);

}  // namespace lightbake::lsp
