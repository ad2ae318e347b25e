#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <lightbake/json.hpp>
#include <lightbake/keys.hpp>
#include <lightbake/load.hpp>
#include <lightbake/reading/fix_guard.hpp>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace lightbake {

/// A key's value from any kind of file. Text is read as the key's type asks: "12", "true", "#fa4".
struct Value {
    std::variant<JsonValue, bool, double, std::string_view, Color, std::span<const Color>> content;
    Span span;  ///< Also says which folder a path starts from.
    Span name;  ///< Of the key, if it was written.
};

[[nodiscard]] inline std::uint64_t bitOf(const Key& key) {
    return std::uint64_t{1} << (&key - keysOf(key.scope).data());
}

/// The keys that a light, a preset or some defaults set themselves.
struct LightDraft {
    Light light;
    Origin origin;
    std::uint64_t setKeys = 0;  ///< The `bitOf` each key that is set.

    [[nodiscard]] bool has(const Key& key) const { return (setKeys & bitOf(key)) != 0; }
};

/// What a named file is needed for.
enum class Need {
    Always,
    ForArt,  ///< Never an error unless `LoadOptions::needsArt`.
};

/// A large file that many loads share, so that it is read and parsed once.
struct ParsedFile {
    std::shared_ptr<const SourceFile> source;
    JsonDocument document;
};

struct ForeignFormat;
struct MapRequest {
    JsonValue setting;       ///< A level's `map`: a path, or the long form. Missing for a map that is given directly.
    std::uint32_t file = 0;  ///< A map that is given directly, already read.
    JsonValue root;          ///< Its tree, if it is a .json file, which had to be parsed to tell it from a level.
};

class Loader;

/// Implemented in `formats/maps`.
using MapReader = void (*)(Loader& loader, const MapRequest& request);

class ImageTracer;
class LevelAssembly;
class LevelFiles;

/// What every reader shares while one level loads: files, diagnostics, and the level so far.
class Loader {
public:
    Loader(const std::filesystem::path& path, const LoadOptions& options, const ParsedFile* parsed = nullptr);
    Loader(const Loader&) = delete;
    Loader& operator=(const Loader&) = delete;
    ~Loader();

    [[nodiscard]] const LoadOptions& options() const { return m_options; }
    [[nodiscard]] const ParsedFile* parsed() const { return m_parsed; }
    [[nodiscard]] LoadedLevel& result() { return m_result; }
    [[nodiscard]] const SourceFile& source(std::uint32_t file) const { return *m_result.sources[file]; }

    // Diagnostics. Past 100 of a code they are only counted. A fix inside a map is dropped.

    void report(Severity severity, std::string_view code, Span span, std::string message, std::string help = {},
                std::optional<Edit> fix = {});
    void error(std::string_view code, Span span, std::string message, std::string help = {});
    void warning(std::string_view code, Span span, std::string message, std::string help = {});
    void reportSetTwice(std::string_view name, Span where);

    /// A caller that uses a key from `guessKey` must register here what the fix of its name depends on.
    [[nodiscard]] FixGuard& fixGuard() { return m_fixGuard; }

    /// If `format` is not null, reports that the file is another program's and returns true.
    bool refuseForeign(std::uint32_t file, const ForeignFormat* format);

    /// Adds an entry of `rules`, which from here on can silence a warning or soften `path-case`.
    void addRule(RuleSetting setting);

    /// Chooses help text: a game has no commands or flags to mention.
    [[nodiscard]] std::string advice(std::string_view forGame, std::string_view forCommand) const {
        return std::string(m_options.forGame ? forGame : forCommand);
    }

    // Files.

    /// Resolves a path relative to the file that holds `where`, and adds it to the level's inputs. Reports an error (to
    /// `faults`, if given) and returns nullopt if the path is not allowed or does not exist.
    [[nodiscard]] std::optional<std::filesystem::path> resolve(std::string_view written, Span where,
                                                               Need need = Need::Always, Diagnostics* faults = nullptr);

    /// Reads a resolved path once, and returns its index in the sources. On failure, reports and returns nullopt.
    [[nodiscard]] std::optional<std::uint32_t> readText(const std::filesystem::path& path, Span where, bool isMap);

    /// Reports syntax errors. Returns nullopt if they make the tree unreliable, as any error in a map does.
    [[nodiscard]] std::optional<JsonDocument> parseJson(std::uint32_t file);

    // Keys and values. Each reports what is wrong with its input.

    using KeyVisitor = std::function<void(const Key&, const Value&)>;

    /// Visits an object's keys, near misses as the likely key. Reports unknown and repeated ones, and a non-object.
    void forEachKey(JsonValue object, Scope scope, const KeyVisitor& visit);
    void forEachKeyOf(JsonValue object, std::span<const Key> keys, const KeyVisitor& visit);

    /// Reports an unknown name. A near miss of a key whose bit in `present` is clear is an error, and returns that key.
    /// Any other name gets one warning, and returns null.
    const Key* guessKey(std::span<const Key> keys, std::string_view name, Span where, std::uint64_t present);

    /// Sets a key of `Scope::Light` and records its origin. Only a map may set one twice, and then the last wins.
    bool setKey(LightDraft& draft, const Key& key, const Value& value);

    /// Takes the lights, walls, zones, areas and presets.
    [[nodiscard]] LevelAssembly& assembly() { return *m_assembly; }

    [[nodiscard]] ImageTracer& tracer() { return *m_tracer; }

    [[nodiscard]] LoadedLevel finish();

private:
    struct Tally {
        std::uint64_t count = 0;
        Span firstUnlisted;
    };

    bool setGroup(LightDraft& draft, const Key& group, const Value& value);
    bool setShape(Light& light, const Key& key, const Value& value);
    void countUnlisted();

    const LoadOptions& m_options;
    const ParsedFile* m_parsed;
    LoadedLevel m_result;
    std::map<std::pair<std::string_view, Severity>, Tally> m_tallies;
    std::map<std::string, Severity, std::less<>> m_lowered;  ///< Severities that `rules` lowered. `Note` means off.
    std::map<std::pair<const Key*, std::string>, std::uint64_t> m_nearKeys;
    std::set<std::string> m_unknownNames;
    FixGuard m_fixGuard;
    std::unique_ptr<LevelFiles> m_files;
    std::unique_ptr<LevelAssembly> m_assembly;
    std::unique_ptr<ImageTracer> m_tracer;
};

[[nodiscard]] LoadedLevel loadLevel(const std::filesystem::path& path, const LoadOptions& options, MapReader readMap,
                                    const ParsedFile* parsed = nullptr);

}  // namespace lightbake
