#pragma once

#include <lightbake/wall.hpp>
#include <memory>
#include <type_traits>
#include <utility>

namespace lightbake {

/// An outline or none, which its copies share. So a lake of many points is cheap to hand to lights and poses.
class SharedOutline {
public:
    SharedOutline() = default;

    /// From an `Outline`, or any of its kinds.
    template <typename Kind, typename = std::enable_if_t<std::is_convertible_v<Kind, Outline>>>
    SharedOutline(Kind outline) : m_state(share(std::move(outline))) {}  // NOLINT(google-explicit-constructor)

    explicit operator bool() const { return m_state != nullptr; }
    [[nodiscard]] const Outline& operator*() const;

    bool operator==(const SharedOutline& other) const {
        return m_state == other.m_state || (m_state && other.m_state && **this == *other);
    }

    /// For lightbake's own use: what `derive` makes of the outline, which is worked out once. Thread-safe.
    [[nodiscard]] const void* derived(std::shared_ptr<const void> (*derive)(const Outline&)) const;

private:
    struct State;

    static std::shared_ptr<State> share(Outline outline);

    std::shared_ptr<State> m_state;
};

}  // namespace lightbake
