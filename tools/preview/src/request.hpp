#pragma once

#include "preview/preview.hpp"

/// Reads a request's text. Each function throws a `usage` `Failure` for what it cannot read.
namespace lightbake::preview {

[[nodiscard]] render::Options renderOptionsOf(const Request& request);

/// Applies `--background`, `--ambient` and `--light`.
void applyTrials(const Request& request, LoadedLevel& loaded);

}  // namespace lightbake::preview
