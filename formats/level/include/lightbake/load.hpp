#pragma once

#include <filesystem>
#include <functional>
#include <lightbake/diagnostic.hpp>
#include <lightbake/image.hpp>
#include <lightbake/level.hpp>
#include <lightbake/origin.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lightbake {

/// Returns a file's bytes, or nullopt if there is no such file.
using FileSource = std::function<std::optional<std::string>(const std::filesystem::path&)>;

/// Returns an empty image, or throws a `Failure`, for bytes that it cannot decode. Their declared size is within
/// limits.
using ImageDecoder = image::Image (*)(std::string_view bytes);

struct LoadOptions {
    FileSource files;                    ///< Tried before the disk: an archive, or an editor's unsaved text.
    bool useDisk = true;                 ///< False to read only from `files`.
    bool needsArt = true;                ///< False for the game, which opens art only to trace walls from it.
    std::filesystem::path root;          ///< Named files must be inside it. The tools' default is the git work tree.
    std::string mapLevel;                ///< Which level of an LDtk project.
    bool needsLight = true;              ///< False to show only the art: bad values in a map's lights become warnings.
    bool forGame = false;                ///< Help names no commands, a save needs no other file, and git plays no part.
    ImageDecoder decodeImage = nullptr;  ///< For walls that are traced from images. `LightManager` has its own.
};

/// A source that tries `options.files`, then regular files on the disk.
[[nodiscard]] FileSource filesOf(const LoadOptions& options = {});

/// One entry of a level's `rules`.
struct RuleSetting {
    struct Value {
        std::string name;  ///< In lower case.
        double number = 0;
        Span nameSpan;
        Span span;
    };

    std::string rule;  ///< In lower case. The readers do not know which rules exist.
    Span span;         ///< Of the rule's name.
    bool off = false;
    std::optional<Severity> severity;
    std::vector<Value> values;
};

struct LoadedLevel {
    Level level;  ///< With errors, as much as could be read.
    Origins origins;
    std::vector<RuleSetting> rules;
    SourceFiles sources;                        ///< The first is the level's own file.
    std::vector<std::filesystem::path> inputs;  ///< The level and every file that it names, missing ones too.
    Diagnostics diagnostics;                    ///< At most 100 of a code, and then one that counts the rest.
    std::vector<Edit> fixes;                    ///< Every safe fix, including those of unlisted diagnostics.

    explicit operator bool() const { return !hasErrors(diagnostics); }
};

/// Reads a level file, a light list or a map, and all that it names. It decodes only images that give walls.
[[nodiscard]] LoadedLevel loadLevel(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace lightbake
