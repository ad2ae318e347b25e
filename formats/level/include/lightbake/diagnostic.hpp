#pragma once

#include <filesystem>
#include <iosfwd>
#include <lightbake/source.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lightbake {

enum class Severity { Note, Warning, Error };

/// Lines and columns count from 1, columns in code points, and the end is one past the last. 0 is the whole file.
struct Location {
    std::filesystem::path file;
    int line = 0;
    int column = 0;
    int endLine = 0;
    int endColumn = 0;
    std::string lineText;  ///< The line to underline. Of a very long line, only the part from `lineTextColumn` on.
    int lineTextColumn = 1;
    Span span;
};

struct Diagnostic {
    std::string code;  ///< The rule's name, like "unknown-key".
    Severity severity = Severity::Error;
    std::string message;
    std::string help;  ///< What to type instead.
    Location location;
    std::optional<Edit> fix;  ///< Present only when it is safe to apply without review.
};

using Diagnostics = std::vector<Diagnostic>;

/// The maximum diagnostics of one code in one level. The rest are only counted.
inline constexpr std::size_t maxListed = 100;

[[nodiscard]] Location locate(const SourceFiles& files, Span span);
[[nodiscard]] bool hasErrors(const Diagnostics& diagnostics);

/// Escapes control characters, so that a level cannot inject terminal commands.
[[nodiscard]] std::string printable(std::string_view text);

/// File, line, column and message, then the line underlined, then the help. Ends in a line break.
[[nodiscard]] std::string formatDiagnostic(const Diagnostic& diagnostic, bool colored = false);
std::ostream& operator<<(std::ostream& stream, const Diagnostic& diagnostic);

/// An exception that holds a diagnostic. The loaders and `LightManager` never let one escape.
class Failure : public std::runtime_error {
public:
    explicit Failure(Diagnostic diagnostic)
        : std::runtime_error(diagnostic.message), m_diagnostic(std::move(diagnostic)) {}

    Failure(std::string_view code, const std::filesystem::path& file, std::string message, std::string help = {})
        : Failure(Diagnostic{std::string(code), Severity::Error, std::move(message), std::move(help), {file}}) {}

    [[nodiscard]] const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
    Diagnostic m_diagnostic;
};

}  // namespace lightbake
