#pragma once

namespace lightbake {

/// For a program's `main`: a signal that ends it, such as Ctrl-C's, then leaves no unfinished `OutputFile` behind.
void removeDraftsOnTermination();

}  // namespace lightbake
