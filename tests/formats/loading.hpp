#pragma once

#include <lightbake/load.hpp>
#include <lightbake/text.hpp>
#include <map>
#include <string>

namespace lightbake::test {

using Texts = std::map<std::string, std::string>;

/// Loads `name` from texts in memory.
inline LoadedLevel loadTexts(const std::string& name, const Texts& texts) {
    LoadOptions options;
    options.useDisk = false;
    options.files = [&texts](const std::filesystem::path& path) {
        const auto found = texts.find(pathToText(path));
        return found == texts.end() ? std::nullopt : std::optional(found->second);
    };
    return loadLevel(name, options);
}

inline LoadedLevel loadJson(const std::string& text) {
    return loadTexts("level.json", {{"level.json", text}});
}

inline LoadedLevel loadList(const std::string& text) {
    return loadTexts("lights.txt", {{"lights.txt", text}});
}

/// Each diagnostic as its code and the text that it underlines: `bad-value<12>`. A warning's code ends in `?`.
inline std::string faultsOf(const LoadedLevel& loaded) {
    std::string text;
    for (const Diagnostic& diagnostic : loaded.diagnostics) {
        const Span span = diagnostic.location.span;
        text += (text.empty() ? "" : " ") + diagnostic.code + (diagnostic.severity == Severity::Error ? "<" : "?<");
        text += (span ? loaded.sources[span.file]->text.substr(span.begin, span.end - span.begin) : "") + ">";
    }
    return text;
}

inline std::string repeated(const std::string& text, std::size_t times) {
    std::string all;
    for (std::size_t i = 0; i < times; ++i) all += text;
    return all;
}

}  // namespace lightbake::test
