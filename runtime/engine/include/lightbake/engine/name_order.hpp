#pragma once

#include <lightbake/text.hpp>
#include <string_view>

namespace lightbake::engine {

/// Ids and groups match in any letter case, as they do in a level's files.
struct NameOrder {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name.

    bool operator()(std::string_view left, std::string_view right) const {
        return comesBeforeIgnoringCase(left, right);
    }
};

}  // namespace lightbake::engine
