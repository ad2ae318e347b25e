#include "console.hpp"

#include <spdlog/logger.h>
#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <lightbake/codes.hpp>
#include <lightbake/os/programs.hpp>
#include <system_error>
#include <utility>

namespace lightbake::cli {
namespace {

spdlog::logger& logger() {
    static spdlog::logger instance = [] {
        spdlog::logger made("lightbake", std::make_shared<spdlog::sinks::stderr_sink_mt>());
        made.set_formatter(std::make_unique<spdlog::pattern_formatter>("%v", spdlog::pattern_time_type::local, "\n"));
        return made;
    }();
    return instance;
}

}  // namespace

void setVerbosity(Verbosity verbosity) {
    if (verbosity == Verbosity::Quiet) logger().set_level(spdlog::level::err);
    if (verbosity == Verbosity::Verbose) logger().set_level(spdlog::level::debug);
}

bool isQuiet() {
    return !logger().should_log(spdlog::level::info);
}

bool wantsColor(std::FILE* stream) {
    const char* noColor = std::getenv("NO_COLOR");
    return (!noColor || *noColor == 0) && os::isTerminal(stream);
}

void print(std::string_view text) {
    if (text.empty()) return;
    if (std::fwrite(text.data(), text.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
        throw Failure(codes::cannotWrite, {}, "cannot write the result: " + std::generic_category().message(errno));
    }
}

void info(std::string_view line) {
    logger().info(printable(line));
}

void detail(std::string_view line) {
    logger().debug(printable(line));
}

void report(const Diagnostic& diagnostic) {
    std::string text = formatDiagnostic(diagnostic, wantsColor(stderr));
    text.pop_back();  // The logger ends the line.
    logger().log(diagnostic.severity == Severity::Error ? spdlog::level::err : spdlog::level::warn, text);
}

ProgressBar::ProgressBar(std::string label)
    : m_label(std::move(label)), m_nextDraw(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {
    if (!os::isTerminal(stderr) || isQuiet()) {
        m_nextDraw = std::chrono::steady_clock::time_point::max();
    }
}

ProgressBar::~ProgressBar() {
    if (m_drawn) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::update(double share) {
    const std::scoped_lock lock(m_mutex);
    const auto now = std::chrono::steady_clock::now();
    if (now < m_nextDraw) return;
    m_nextDraw = now + std::chrono::milliseconds(100);
    m_drawn = true;
    constexpr int width = 30;
    const double done = std::clamp(share, 0.0, 1.0);
    const std::string bar(static_cast<std::size_t>(done * width), '#');
    std::fprintf(stderr, "\r%s [%-*s] %3.0f%%", printable(m_label).c_str(), width, bar.c_str(), done * 100);
}

}  // namespace lightbake::cli
