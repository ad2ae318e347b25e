#include "display.hpp"

#include <lightbake/codes.hpp>
#include <lightbake/diagnostic.hpp>

#ifdef LIGHTBAKE_X11
#include <X11/Xlib.h>
#endif

namespace lightbake::viewer {

void checkDisplay() {
#ifdef LIGHTBAKE_X11
    const std::string instead = "without one, use: lightbake preview --watch";
    Display* display = XOpenDisplay(nullptr);
    if (!display) throw Failure(codes::usage, {}, "there is no display to open a window on", instead);
    int unused = 0;
    if (XQueryExtension(display, "GLX", &unused, &unused, &unused) == 0) {
        throw Failure(codes::usage, {}, "the viewer needs a display with OpenGL", instead);
    }
    // It stays open, since a bare X server resets when its last client leaves.
#endif
}

}  // namespace lightbake::viewer
