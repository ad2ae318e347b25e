#pragma once

#include <map>
#include <string>
#include <string_view>

namespace lightbake {

/// Ids, groups and states match in any letter case.
struct NameOrder {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard library's name.

    bool operator()(std::string_view left, std::string_view right) const;
};

template <typename Value>
using ByName = std::map<std::string, Value, NameOrder>;

}  // namespace lightbake
