#pragma once

#include <cstddef>
#include <lightbake/keys.hpp>
#include <optional>
#include <string_view>

namespace lightbake {

/// What stands, or may be written, at a place in a light list.
struct ListCell {
    enum class Role { ColumnName, KeyName, Value };

    Role role = Role::Value;
    const Key* key = nullptr;  ///< The key that the name or value refers to, or null.
    std::string_view text;     ///< A view of the list's text, which is empty between cells.
};

/// For editors, so the text may be incomplete. Returns nullopt inside a comment.
[[nodiscard]] std::optional<ListCell> listCellAt(std::string_view text, std::size_t offset);

}  // namespace lightbake
