#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/load.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace lightbake {

/// A key's value from any kind of file. Text is read as the key's type asks: "12", "true", "#fa4".
struct Value {
    std::variant<JsonValue, bool, double, std::string_view, Color, std::span<const Color>, std::span<const Point>>
        content;
    Span span;  ///< Also says which folder a path starts from.
    Span name;  ///< Of the key, if it was typed.
};

/// The keys that a light, a preset or some defaults set themselves.
struct LightDraft {
    Light light;
    Origin origin;
    std::uint64_t typed = 0;  ///< A bit for each of `keysOf(Scope::Light)`.

    [[nodiscard]] bool has(const Key& key) const;
};

/// What a named file is needed for.
enum class Need {
    Always,
    ForArt,  ///< Not looked for, and never at fault, unless `LoadOptions::needsArt`.
};

/// What every reader shares while one level loads: files, diagnostics, and the level so far.
class Loader {
public:
    Loader(const std::filesystem::path& path, const LoadOptions& options);
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    ~Loader();

    [[nodiscard]] const LoadOptions& options() const { return m_options; }
    [[nodiscard]] LoadedLevel& result() { return m_result; }
    [[nodiscard]] const SourceFile& source(std::uint32_t file) const { return *m_result.sources[file]; }

    // Diagnostics. Past 100 of a code they are only counted. A fix inside a map is dropped.

    void report(Severity severity, std::string_view code, Span span, std::string message, std::string help = {},
                std::optional<Edit> fix = {});
    void error(std::string_view code, Span span, std::string message, std::string help = {});
    void warning(std::string_view code, Span span, std::string message, std::string help = {});

    // Files.

    /// The path of a file named at `where`, from the folder of that text. It becomes one of the level's inputs.
    /// Nothing, and an error, if it breaks a rule on paths or is not there.
    [[nodiscard]] std::optional<std::filesystem::path> resolve(std::string_view typed, Span where,
                                                               Need need = Need::Always);

    /// Reads a resolved path once, and gives its index in the sources. Nothing, and an error, if that fails.
    [[nodiscard]] std::optional<std::uint32_t> readText(const std::filesystem::path& path, Span where, bool isMap);

    /// Reports syntax errors. Nothing if they leave no tree to trust: in a map, any does.
    [[nodiscard]] std::optional<JsonDocument> parseJson(std::uint32_t file);

    // Keys and values. Each reports what is wrong with its input.

    /// Visits an object's keys, near misses as the likely key. Reports unknown and repeated ones, and a non-object.
    void forEachKey(JsonValue object, Scope scope, const std::function<void(const Key&, const Value&)>& visit);

    /// Within the key's range.
    [[nodiscard]] std::optional<double> readNumber(const Key& key, const Value& value);
    [[nodiscard]] std::optional<std::string> readString(const Key& key, const Value& value);

    /// Sets a key of `Scope::Light` and notes its origin. Setting it again replaces it.
    bool setKey(LightDraft& draft, const Key& key, const Value& value);

    // The level. Presets and defaults are applied, and ids compared, when all has been read.

    /// False once there are too many, so that the reader can stop.
    bool addLight(LightDraft draft);
    /// Checks the outline against the limits. False once there are too many edges.
    bool addWall(Wall wall, Origin origin);
    bool addZone(Zone zone, Origin origin);

    /// The first definition of a name holds, and a second is an error.
    void addPreset(std::string_view name, Span where, LightDraft draft);
    void setDefaults(LightDraft draft);

    /// While an include is read, its `scale` and `defaults` hold for all that is added.
    void enterInclude(double scale, std::optional<LightDraft> defaults);
    void leaveInclude();

    [[nodiscard]] LoadedLevel finish();

private:
    class Files;
    class Assembly;

    struct Tally {
        std::uint64_t count = 0;
        Span firstUnlisted;
    };

    void countUnlisted();

    const LoadOptions& m_options;
    LoadedLevel m_result;
    std::map<std::pair<std::string_view, Severity>, Tally> m_tallies;
    std::set<std::string> m_unknownNames;
    std::unique_ptr<Files> m_files;
    std::unique_ptr<Assembly> m_assembly;
};

}  // namespace lightbake
