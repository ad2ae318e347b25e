#pragma once

#include <lightbake/keys.hpp>
#include <optional>
#include <string>

namespace lightbake::viewer {

/// What the user did to a key's field in this frame.
struct FieldInput {
    std::optional<std::string> value;  ///< To set at once.
    std::optional<std::string> typed;  ///< To set once its text field is left. Empty unsets the key.
    bool isTyping = false;
    bool hasTextField = false;
};

struct FieldOptions {
    float width = 0;
    bool takesFocus = false;  ///< A switch is flipped instead.
    bool isMixed = false;     ///< The selected items differ in it.
};

/// The widget that suits the key's type. `value` is JSON, or empty for none. A `preset` offers those of `level`.
[[nodiscard]] FieldInput showField(const Key& key, std::string_view value, const Level& level,
                                   const FieldOptions& options);

}  // namespace lightbake::viewer
