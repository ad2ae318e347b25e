#include <lightbake/shared_outline.hpp>
#include <mutex>

namespace lightbake {

struct SharedOutline::State {
    Outline outline;
    std::once_flag once;
    std::shared_ptr<const void> derived;
};

std::shared_ptr<SharedOutline::State> SharedOutline::share(Outline outline) {
    auto state = std::make_shared<State>();
    state->outline = std::move(outline);
    return state;
}

const Outline& SharedOutline::operator*() const {
    return m_state->outline;
}

const void* SharedOutline::derived(std::shared_ptr<const void> (*derive)(const Outline&)) const {
    std::call_once(m_state->once, [&] { m_state->derived = derive(m_state->outline); });
    return m_state->derived.get();
}

}  // namespace lightbake
