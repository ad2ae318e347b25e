#include "check/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <lightbake/os/files.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "check/rule.hpp"
#include "check/rule_text.hpp"
#include "check/words.hpp"

namespace lightbake::check {
namespace {

using Json = nlohmann::ordered_json;
using Replacements = std::initializer_list<std::pair<std::string_view, std::string_view>>;

std::string replaced(std::string_view text, Replacements replacements) {
    std::string result;
    while (!text.empty()) {
        const auto* found =
            std::ranges::find_if(replacements, [&](const auto& pair) { return text.starts_with(pair.first); });
        result += found == replacements.end() ? text.substr(0, 1) : found->second;
        text.remove_prefix(found == replacements.end() ? 1 : found->first.size());
    }
    return result;
}

/// Line, column, end line and end column. A finding about a whole file is at its start.
std::array<int, 4> numbersOf(const Location& where) {
    const auto fromOne = [](int number) { return std::max(number, 1); };
    return {fromOne(where.line), fromOne(where.column), fromOne(where.endLine), fromOne(where.endColumn)};
}

/// Resolves paths as CI services expect them: relative to the checkout (the working directory), symlinks resolved.
class CheckoutPaths {
public:
    const std::filesystem::path& of(const std::filesystem::path& path) {
        const auto [entry, isNew] = m_known.try_emplace(path);
        if (isNew) entry->second = resolve(path);
        return entry->second;
    }

private:
    static std::filesystem::path resolve(const std::filesystem::path& path) {
        std::error_code error;
        const std::filesystem::path folder = os::realPath(".", error);
        const std::filesystem::path real = os::realPath(path, error);
        if (error || path.empty()) return os::normalPath(path);
        std::filesystem::path inside = real.lexically_relative(folder);
        if (!inside.empty() && *inside.begin() != "..") return inside;
        return path.is_relative() ? os::normalPath(path) : real;
    }

    std::map<std::filesystem::path, std::filesystem::path> m_known;
};

std::string textReport(const Validation& validation, const ReportOptions& options) {
    std::string text;
    for (const Diagnostic& diagnostic : validation.diagnostics()) text += formatDiagnostic(diagnostic, options.colored);
    return text;
}

std::string textOf(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string jsonReport(const Validation& validation, const ReportOptions& /*options*/) {
    Json list = Json::array();
    for (const Diagnostic& diagnostic : validation.diagnostics()) {
        const auto [line, column, endLine, endColumn] = numbersOf(diagnostic.location);
        list.push_back({{"code", diagnostic.code},
                        {"severity", nameOf(diagnostic.severity)},
                        {"file", pathToText(diagnostic.location.file)},
                        {"line", line},
                        {"column", column},
                        {"end_line", endLine},
                        {"end_column", endColumn},
                        {"message", diagnostic.message},
                        {"help", diagnostic.help}});
    }
    // JSON is often printed into a CI log, and a runner obeys "##[error]" anywhere in a line.
    return replaced(textOf({{"diagnostics", std::move(list)}}), {{"##[", "##\\u005b"}});
}

std::string githubReport(const Validation& validation, const ReportOptions& /*options*/) {
    CheckoutPaths paths;
    std::string text;
    for (const Diagnostic& diagnostic : validation.diagnostics()) {
        const Location& where = diagnostic.location;
        const auto [line, column, endLine, endColumn] = numbersOf(where);
        const std::string file =
            replaced(printable(pathToText(paths.of(where.file))), {{"%", "%25"}, {":", "%3A"}, {",", "%2C"}});
        text += fmt::format("::{} file={},line={},endLine={}", nameOf(diagnostic.severity), file, line, endLine);
        if (line == endLine) text += fmt::format(",col={},endColumn={}", column, endColumn);
        text.append(",title=").append(diagnostic.code).append("::");
        text.append(replaced(messageAndHelp(diagnostic), {{"%", "%25"}, {"\n", "%0A"}})).append("\n");
    }
    return text;
}

std::string uriOf(const std::filesystem::path& path) {
    const char* scheme = path.is_relative() ? "" : path.has_root_name() ? "file:///" : "file://";
    return scheme + percentEncoded(pathToText(path));
}

Json sarifRule(const Rule& rule) {
    return {{"id", rule.name},
            {"shortDescription", {{"text", rule.summary}}},
            {"fullDescription", {{"text", rule.reason}}},
            {"help", {{"text", explainRule(rule, false)}, {"markdown", explainRule(rule, true)}}},
            {"defaultConfiguration", {{"level", nameOf(rule.severity)}}}};
}

Json sarifResult(const Diagnostic& diagnostic, CheckoutPaths& paths) {
    Json result{{"ruleId", diagnostic.code}};
    if (const Rule* rule = findRule(diagnostic.code)) result["ruleIndex"] = rule - rules().data();
    result["level"] = nameOf(diagnostic.severity);
    // In a result's message, braces mark a placeholder and "[text](target)" is a link.
    result["message"]["text"] = replaced(messageAndHelp(diagnostic), {{"{", "{{"}, {"}", "}}"}, {"](", "] ("}});
    Json& place = result["locations"][0]["physicalLocation"];
    place["artifactLocation"]["uri"] = uriOf(paths.of(diagnostic.location.file));
    const auto [line, column, endLine, endColumn] = numbersOf(diagnostic.location);
    place["region"] = {{"startLine", line}, {"startColumn", column}, {"endLine", endLine}, {"endColumn", endColumn}};
    return result;
}

std::string sarifReport(const Validation& validation, const ReportOptions& /*options*/) {
    Json run{{"columnKind", "unicodeCodePoints"}, {"newlineSequences", {"\r\n", "\r", "\n"}}};
    Json& driver = run["tool"]["driver"] = {{"name", "lightbake"}, {"version", LIGHTBAKE_VERSION}};
    for (const Rule& rule : rules()) driver["rules"].push_back(sarifRule(rule));
    CheckoutPaths paths;
    run["results"] = Json::array();
    for (const Diagnostic& diagnostic : validation.diagnostics())
        run["results"].push_back(sarifResult(diagnostic, paths));
    return textOf(
        {{"$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
         {"version", "2.1.0"},
         {"runs", Json::array({std::move(run)})}});
}

/// Escapes text that has no control characters except line breaks. XML also forbids U+FFFE and U+FFFF.
std::string xmlText(std::string_view text) {
    return replaced(text, {{"&", "&amp;"},
                           {"<", "&lt;"},
                           {">", "&gt;"},
                           {"\"", "&quot;"},
                           {"\xef\xbf\xbe", "\\ufffe"},
                           {"\xef\xbf\xbf", "\\uffff"}});
}

/// GitLab shows only the first of the cases that share a name, so `uses` counts each name in the level.
std::string junitCase(const std::string& level, const Diagnostic& diagnostic, bool failed,
                      std::map<std::string, int>& uses) {
    const auto [line, column, endLine, endColumn] = numbersOf(diagnostic.location);
    const std::string file = xmlText(printable(pathToText(diagnostic.location.file)));
    const std::string details = xmlText(formatDiagnostic(diagnostic));
    std::string name = fmt::format("{} at {}:{}:{}", diagnostic.code, file, line, column);
    if (const int use = ++uses[name]; use > 1) name += fmt::format(" ({})", use);
    return fmt::format(
        "    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" line=\"{}\">\n      {}\n    </testcase>\n", level, name,
        file, line,
        failed ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", diagnostic.code,
                             xmlText(printable(diagnostic.message)), details)
               : fmt::format("<system-out>{}</system-out>", details));
}

std::string junitReport(const Validation& validation, const ReportOptions& options) {
    const auto counts = [](std::size_t tests, std::size_t failures) {
        return fmt::format("\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n", tests, failures);
    };
    std::string suites;
    std::size_t allTests = 0;
    std::size_t allFailures = 0;
    for (const LevelReport& level : validation.levels) {
        const std::string name = xmlText(printable(pathToText(level.path)));
        const std::size_t tests = std::max<std::size_t>(level.diagnostics.size(), 1);
        const std::size_t failures = std::ranges::count_if(
            level.diagnostics, [&](const Diagnostic& found) { return fails(found, options.strict); });
        suites.append("  <testsuite name=\"").append(name).append(counts(tests, failures));
        if (level.diagnostics.empty())
            suites.append("    <testcase classname=\"").append(name).append("\" name=\"validate\"/>\n");
        std::map<std::string, int> uses;
        for (const Diagnostic& diagnostic : level.diagnostics)
            suites += junitCase(name, diagnostic, fails(diagnostic, options.strict), uses);
        suites += "  </testsuite>\n";
        allTests += tests;
        allFailures += failures;
    }
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"lightbake{}{}</testsuites>\n",
                       counts(allTests, allFailures), suites);
}

struct ReportFormat {
    std::string_view name;
    std::string (*write)(const Validation&, const ReportOptions&);
    bool hasNotes = false;  ///< CI services turn each entry into an annotation, alert or test, which a note is not.
};

constexpr std::array<ReportFormat, 5> formats{{{"text", textReport, true},
                                               {"json", jsonReport, true},
                                               {"github", githubReport},
                                               {"sarif", sarifReport},
                                               {"junit", junitReport}}};

}  // namespace

std::string messageAndHelp(const Diagnostic& diagnostic) {
    return printable(diagnostic.message) + (diagnostic.help.empty() ? "" : "\nhelp: " + printable(diagnostic.help));
}

std::vector<std::string> reportFormats() {
    std::vector<std::string> names;
    names.reserve(formats.size());
    for (const ReportFormat& format : formats) names.emplace_back(format.name);
    return names;
}

std::string formatReport(const Validation& validation, const ReportOptions& options) {
    const auto* format = std::ranges::find(formats, options.format, &ReportFormat::name);
    if (format == formats.end()) format = formats.begin();
    if (format->hasNotes && !options.quiet) return format->write(validation, options);
    Validation faults = validation;
    for (LevelReport& level : faults.levels) {
        std::erase_if(level.diagnostics, [](const Diagnostic& found) { return found.severity == Severity::Note; });
    }
    return format->write(faults, options);
}

std::string summaryOf(const Validation& validation) {
    const Diagnostics all = validation.diagnostics();
    const auto errors = std::ranges::count(all, Severity::Error, &Diagnostic::severity);
    const auto warnings = std::ranges::count(all, Severity::Warning, &Diagnostic::severity);
    const auto fixable = std::ranges::count_if(all, [](const Diagnostic& found) { return found.fix.has_value(); });
    std::string text = counted(validation.levels.size(), "level") + " checked: ";
    if (validation.fixed > 0) text += fmt::format("{} fixed, ", validation.fixed);
    text += errors + warnings == 0 ? "no problems" : counted(errors, "error") + ", " + counted(warnings, "warning");
    return fixable > 0 ? fmt::format("{}; --fix can repair {}", text, fixable) : text;
}

}  // namespace lightbake::check
