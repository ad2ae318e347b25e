#pragma once

namespace lightbake::viewer {

/// Throws a `usage` `Failure` if no window could open. SFML would abort.
void checkDisplay();

}  // namespace lightbake::viewer
