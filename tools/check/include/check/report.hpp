#pragma once

#include <string>
#include <vector>

#include "check/validate.hpp"

namespace lightbake::check {

struct ReportOptions {
    std::string format = "text";
    bool strict = false;  ///< Warnings fail.
    bool colored = false;
    bool quiet = false;  ///< Omits notes, as the CI formats always do.
};

/// For formats with one text field: the message, then any help on its own line.
[[nodiscard]] std::string messageAndHelp(const Diagnostic& diagnostic);

[[nodiscard]] std::vector<std::string> reportFormats();

/// Every format escapes text that comes from the level.
[[nodiscard]] std::string formatReport(const Validation& validation, const ReportOptions& options);

/// Like "3 levels checked: 1 error, 2 warnings".
[[nodiscard]] std::string summaryOf(const Validation& validation);

}  // namespace lightbake::check
