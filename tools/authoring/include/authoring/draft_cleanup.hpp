#pragma once

namespace lightbake {

/// Call it from `main`, so that a fatal signal such as Ctrl-C leaves no temporary `OutputFile` behind.
void removeTempFilesOnTermination();

}  // namespace lightbake
