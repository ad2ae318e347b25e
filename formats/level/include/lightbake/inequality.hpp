#pragma once

#ifndef __cpp_impl_three_way_comparison
namespace lightbake {

/// For a game in C++17, which does not derive `!=` from `==`.
template <typename Value>
auto operator!=(const Value& a, const Value& b) -> decltype(a.operator==(b)) {
    return !(a == b);
}

}  // namespace lightbake
#endif
