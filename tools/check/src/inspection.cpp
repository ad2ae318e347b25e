#include "check/inspection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/lighting/bake_inputs.hpp>
#include <lightbake/lighting/obstacles.hpp>
#include <lightbake/text.hpp>

#include "render/scene.hpp"

namespace lightbake::check {

Findings checkLevel(const LoadedLevel& loaded, const Cancellation& cancellation) {
    Inspection inspection(loaded, cancellation);
    for (const Rule& rule : rules()) inspection.run(rule);
    return inspection.finish();
}

Findings checkQuickly(const LoadedLevel& loaded) {
    Inspection inspection(loaded);
    inspection.markIncomplete();
    for (const Rule& rule : rules()) inspection.run(rule);
    return inspection.finish();
}

Inspection::Inspection(const LoadedLevel& loaded, Cancellation cancellation)
    : m_loaded(loaded),
      m_cancellation(std::move(cancellation)),
      m_policy(loaded, m_policyProblems),
      m_images(render::imageLoader(m_budget)) {
    if (hasMoments(loaded.level)) m_sunny = withStrongestSun(loaded.level);
    m_ownView.level = m_sunny ? &*m_sunny : &loaded.level;
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        keep(diagnostic);
        const std::string& code = diagnostic.code;
        if (diagnostic.severity != Severity::Error || code == codes::pathCase) continue;
        m_whole = false;
        m_errors.push_back(diagnostic.location.span);
        if (code == codes::syntax || code == codes::limitExceeded || code == codes::newerVersion) m_readable = false;
    }
    // The loader caps its error list, so some lights may have errors that we cannot see.
    if (m_errors.size() > maxListed) m_readable = false;
    std::ranges::sort(m_errors, startsBefore);
    for (const Diagnostic& problem : m_policyProblems) keep(problem);
}

void Inspection::keep(Diagnostic diagnostic) {
    const Rule* rule = findRule(diagnostic.code);
    // The game and every other command refuse a level with a load error, so `validate` must not pass it. Unsupported
    // art is the exception.
    if (rule && (diagnostic.severity != Severity::Error || rule->name == codes::unsupportedArt)) {
        const std::optional<Severity> severity = m_policy.severityOf(*rule, diagnostic.severity);
        if (!severity || m_policy.isIgnoredAt(*rule, diagnostic.location.span)) return;
        diagnostic.severity = *severity;
    }
    m_findings.push_back({std::move(diagnostic)});
}

void Inspection::run(const Rule& rule) {
    throwIfCancelled();
    if (!rule.run || (rule.needs == Needs::ItsSubject && !m_readable) ||
        (rule.needs == Needs::WholeLevel && !m_whole)) {
        return;
    }
    const std::optional<Severity> severity = m_policy.severityOf(rule, rule.severity);
    if (!severity) return;
    m_rule = &rule;
    m_severity = *severity;
    m_count = 0;
    m_stopped = false;
    m_view = &m_ownView;
    m_momentFlags.clear();
    m_earlierSpans.clear();
    try {
        rule.run(*this);
    } catch (const Failure& failure) {
        m_view = &m_ownView;
        m_readable = m_whole = false;
        reportFault(failure.diagnostic(), {});
    }
    if (m_count > maxListed) {
        list(m_firstUnlisted, {},
             {fmt::format("{}{} more like this are not listed", m_stopped ? "at least " : "", m_count - maxListed),
              "this is the first of them"});
    }
}

Findings Inspection::finish() {
    std::ranges::stable_sort(m_findings, startsBefore,
                             [](const Finding& found) { return found.diagnostic.location.span; });
    return std::move(m_findings);
}

void Inspection::lookAt(const Level& view, const std::function<void()>& look) {
    View other{&view};
    View* const before = std::exchange(m_view, &other);
    look();
    m_view = before;
}

void Inspection::lookAtMoments(Extreme extreme, std::uint64_t (*hashOf)(const Level&),
                               const std::function<void()>& look) {
    const Level& own = m_loaded.level;
    if (!hasMoments(own)) return look();
    std::set<std::uint64_t> seen;
    for (const Moment& moment : representativeMomentsOf(own, extreme)) {
        throwIfCancelled();
        const Level plain = levelAt(own, moment);
        if (!seen.insert(hashOf(plain)).second) continue;
        const std::size_t known = m_findings.size();
        m_momentFlags = flagsOf(moment);
        lookAt(plain, look);
        for (const Finding& finding : std::span(m_findings).subspan(known)) {
            const Span span = finding.diagnostic.location.span;
            m_earlierSpans.emplace(span.file, span.begin);
        }
    }
    m_momentFlags.clear();
}

bool Inspection::skips(const Origin& origin) const {
    throwIfCancelled();
    if (ignores(origin, *m_rule)) return true;
    const auto error = std::ranges::lower_bound(m_errors, origin.span, startsBefore);
    return error != m_errors.end() && error->file == origin.span.file && error->begin < origin.span.end;
}

void Inspection::list(Span span, std::optional<Point> place, FindingText text) {
    if (!m_momentFlags.empty()) text.message += ", with " + m_momentFlags;
    m_findings.push_back({{std::string(m_rule->name), m_severity, std::move(text.message), std::move(text.help),
                           locate(m_loaded.sources, span)},
                          place});
}

void Inspection::reportFault(Diagnostic fault, Span span) {
    if (++m_count > maxListed) {
        if (m_count == maxListed + 1) m_firstUnlisted = span;
        return;
    }
    if (span || fault.location.file.empty()) {
        if (!fault.location.file.empty()) fault.message = pathToText(fault.location.file) + ": " + fault.message;
        fault.location = locate(m_loaded.sources, span);
    }
    keep(std::move(fault));
}

std::optional<Box> Inspection::mapBox() const {
    const std::optional<Size> size = level().size ? level().size : backgroundSize;
    if (!size) return std::nullopt;
    const Point origin = level().origin;
    return Box{origin.x, origin.y, origin.x + size->width, origin.y + size->height};
}

const geometry::Walls& Inspection::walls() {
    if (!m_view->walls) m_view->walls = lighting::wallsOf(level());
    return *m_view->walls;
}

const lighting::Sky& Inspection::sky() {
    if (!m_view->sky) m_view->sky.emplace(level(), walls());
    return *m_view->sky;
}

const geometry::BoxIndex& Inspection::lightIndex() {
    if (!m_lightIndex) {
        m_lightIndex.emplace();
        for (std::uint32_t index = 0; index < level().lights.size(); ++index) {
            m_lightIndex->set(index, lighting::boundsOverTime(level().lights[index]));
        }
    }
    return *m_lightIndex;
}

const lighting::LightImage* Inspection::imageOf(const Light& light) {
    throwIfCancelled();
    return light.shape == Shape::Image ? m_images.get(light.image) : nullptr;
}

const lighting::Bounce* Inspection::bounce() {
    if (!lighting::hasBounce(level().settings)) return nullptr;
    if (!m_view->scene) m_view->scene.emplace(render::makeSceneWithoutCasters(level(), m_budget));
    return m_view->scene->bounce();
}

std::string Inspection::lineOf(Span span, Span from) const {
    const Location where = locate(m_loaded.sources, span);
    return fmt::format("{}{}", span.file == from.file ? "line " : pathToText(where.file.filename()) + ":", where.line);
}

}  // namespace lightbake::check
