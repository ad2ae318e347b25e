#pragma once

#include <cstddef>
#include <lightbake/keys.hpp>
#include <optional>
#include <string_view>

namespace lightbake {

/// What stands, or may be typed, at a place in a light list.
struct ListCell {
    enum class Role { ColumnName, KeyName, Value };

    Role role = Role::Value;
    const Key* key = nullptr;  ///< What the name names, or the value is for. Null if that is nothing yet.
    std::string_view text;     ///< A view of the list's text, which is empty between cells.
};

/// For an editor, on text that may be half typed. Nothing inside a comment.
[[nodiscard]] std::optional<ListCell> listCellAt(std::string_view text, std::size_t offset);

}  // namespace lightbake
