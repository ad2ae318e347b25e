#pragma once

#include <chrono>
#include <cstdio>
#include <lightbake/diagnostic.hpp>
#include <mutex>
#include <string>
#include <string_view>

namespace lightbake::cli {

enum class Verbosity { Quiet, Normal, Verbose };

void setVerbosity(Verbosity verbosity);
[[nodiscard]] bool isQuiet();

/// The stream is a terminal, and NO_COLOR is not set.
[[nodiscard]] bool wantsColor(std::FILE* stream);

/// A result, on standard output. Throws a `Failure` if it cannot be written.
void print(std::string_view text);

/// Logs a line to standard error, unless -q. Control characters are escaped.
void info(std::string_view line);

/// The same, with -v only.
void detail(std::string_view line);

/// On standard error. With -q, errors only.
void report(const Diagnostic& diagnostic);

/// A bar on standard error, if that is a terminal and the work takes over a second.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    /// `share` runs from 0 to 1. Thread-safe.
    void update(double share);

private:
    std::string m_label;
    std::mutex m_mutex;
    std::chrono::steady_clock::time_point m_nextDraw;
    bool m_drawn = false;
};

}  // namespace lightbake::cli
