#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "check/validate.hpp"

namespace lightbake::check {

struct ReportOptions {
    std::string format = "text";
    bool strict = false;  ///< Warnings fail.
    bool colored = false;
    bool quiet = false;  ///< Leaves notes out, as the formats for CI always do.
};

/// For where a finding has one text: the message, and then any help on a line of its own.
[[nodiscard]] std::string messageAndHelp(const Diagnostic& diagnostic);

[[nodiscard]] std::vector<std::string> reportFormats();

/// In every format, what a level's author typed stays text.
[[nodiscard]] std::string formatReport(const Validation& validation, const ReportOptions& options);

/// Like "3 levels checked: 1 error, 2 warnings".
[[nodiscard]] std::string summaryOf(const Validation& validation);

}  // namespace lightbake::check
