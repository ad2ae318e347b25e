#pragma once

#include <string>
#include <vector>

namespace lightbake::live {

/// Becomes the viewer program that is installed beside this one, or throws a `usage` `Failure`.
[[noreturn]] void startViewer(std::vector<std::string> arguments);

}  // namespace lightbake::live
