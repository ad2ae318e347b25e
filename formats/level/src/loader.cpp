#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/foreign_format.hpp>
#include <lightbake/reading/image_tracer.hpp>
#include <lightbake/reading/level_assembly.hpp>
#include <lightbake/reading/loader.hpp>
#include <set>
#include <tuple>

#include "level_files.hpp"

namespace lightbake {
namespace {

/// A file that is included at two offsets is read twice, and its faults are found twice.
void dropRepeats(LoadedLevel& loaded) {
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, std::string>> seen;
    const auto isRepeat = [&seen](Span span, const std::string& text) {
        return span && !seen.emplace(span.file, span.begin, span.end, text).second;
    };
    std::erase_if(loaded.fixes, [&](const Edit& fix) { return isRepeat(fix.span, fix.text); });
    std::erase_if(loaded.diagnostics,
                  [&](const Diagnostic& found) { return isRepeat(found.location.span, found.message); });
}

}  // namespace

Loader::Loader(const std::filesystem::path& path, const LoadOptions& options, const ParsedFile* parsed)
    : m_options(options),
      m_parsed(parsed),
      m_files(std::make_unique<LevelFiles>(*this)),
      m_assembly(std::make_unique<LevelAssembly>(*this)),
      m_tracer(std::make_unique<ImageTracer>(*this)) {
    m_result.level.path = path;
}

Loader::~Loader() = default;

void Loader::report(Severity severity, std::string_view code, Span span, std::string message, std::string help,
                    std::optional<Edit> fix) {
    // Other errors mean that the file was not understood, so `rules` cannot lower them.
    if (const auto lowered = m_lowered.find(code);
        lowered != m_lowered.end() && (severity != Severity::Error || code == codes::pathCase)) {
        if (lowered->second == Severity::Note) return;
        severity = std::min(severity, lowered->second);
    }
    const bool isValue = code == codes::badValue || code == codes::ambiguousValue;
    if (isValue && !m_options.needsLight && span && source(span.file).isMap) severity = Severity::Warning;
    if (severity == Severity::Error && !fix) m_fixGuard.noteError(span);
    if (fix && source(fix->span.file).isMap) fix.reset();
    if (fix) m_result.fixes.push_back(*fix);
    Tally& tally = m_tallies[{code, severity}];
    if (++tally.count == maxListed + 1) tally.firstUnlisted = span;
    if (tally.count > maxListed) return;
    m_result.diagnostics.push_back({std::string(code), severity, std::move(message), std::move(help),
                                    locate(m_result.sources, span), std::move(fix)});
}

bool Loader::refuseForeign(std::uint32_t file, const ForeignFormat* format) {
    if (!format || (format->isMapPart && source(file).isMap)) return false;
    error(codes::syntax, {file}, fmt::format("this is {}, not a level", format->name), std::string(format->help));
    return true;
}

void Loader::error(std::string_view code, Span span, std::string message, std::string help) {
    report(Severity::Error, code, span, std::move(message), std::move(help));
}

void Loader::warning(std::string_view code, Span span, std::string message, std::string help) {
    report(Severity::Warning, code, span, std::move(message), std::move(help));
}

void Loader::addRule(RuleSetting setting) {
    if (setting.off) m_lowered[setting.rule] = Severity::Note;
    if (setting.severity == Severity::Warning) m_lowered[setting.rule] = Severity::Warning;
    m_result.rules.push_back(std::move(setting));
}

void Loader::countUnlisted() {
    for (const auto& [kind, tally] : m_tallies) {
        if (tally.count <= maxListed) continue;
        m_result.diagnostics.push_back({std::string(kind.first), kind.second,
                                        fmt::format("{} more like this are not listed", tally.count - maxListed),
                                        "this is the first of them", locate(m_result.sources, tally.firstUnlisted)});
    }
}

std::optional<std::filesystem::path> Loader::resolve(std::string_view written, Span where, Need need,
                                                     Diagnostics* faults) {
    return m_files->resolve(written, where, need, faults);
}

std::optional<std::uint32_t> Loader::readText(const std::filesystem::path& path, Span where, bool isMap) {
    return m_files->readText(path, where, isMap);
}

std::optional<JsonDocument> Loader::parseJson(std::uint32_t file) {
    if (refuseForeign(file, foreignFormatOfText(source(file).text))) return {};
    const bool isParsed = m_parsed && m_parsed->source == m_result.sources[file];
    JsonDocument document = isParsed ? m_parsed->document : JsonDocument(source(file).text, file);
    if (refuseForeign(file, foreignFormatOfJson(document.root()))) return {};
    for (const JsonProblem& problem : document.problems()) {
        error(problem.code, problem.span, problem.message, problem.help);
    }
    if (!document.isWellNested() || (source(file).isMap && !document.problems().empty())) return {};
    return document;
}

LoadedLevel Loader::finish() {
    m_assembly->finish();
    m_fixGuard.apply(m_result);
    dropRepeats(m_result);
    std::ranges::stable_sort(m_result.diagnostics, {}, [](const Diagnostic& diagnostic) {
        return std::pair(diagnostic.location.span.file, diagnostic.location.span.begin);
    });
    countUnlisted();
    return std::move(m_result);
}

}  // namespace lightbake
