#pragma once

#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// Finds and reads the files that a level names. Levels arrive in pull requests and mods, so a name may not lead out
/// of the project, and each file is read only once.
class LevelFiles {
public:
    explicit LevelFiles(Loader& loader) : m_loader(loader) {}

    [[nodiscard]] std::optional<std::filesystem::path> resolve(std::string_view written, Span where, Need need,
                                                               Diagnostics* faults);
    [[nodiscard]] std::optional<std::uint32_t> readText(const std::filesystem::path& path, Span where, bool isMap);

private:
    struct Lookup {
        std::optional<std::filesystem::path> path;  ///< Empty if it must not be opened.
        std::string_view code;                      ///< Empty if all is well.
        std::string message;
        std::string help;
        std::string respelled;  ///< With the disk's letter case.
    };

    [[nodiscard]] Lookup lookUp(const std::filesystem::path& folder, std::string_view written, bool needed);
    [[nodiscard]] Lookup lookOnDisk(const std::filesystem::path& folder, std::string_view written);
    [[nodiscard]] std::optional<Lookup> refuseOutsideRoot(const std::filesystem::path& path, std::string_view written);
    [[nodiscard]] std::optional<std::string> respell(std::filesystem::path folder, std::string_view written);
    [[nodiscard]] std::string helpWithMissing(const std::filesystem::path& path);
    [[nodiscard]] std::optional<Edit> respellingEdit(Span where, std::string_view written,
                                                     const std::string& respelled);
    [[nodiscard]] const std::multimap<std::string, std::string>& namesIn(const std::filesystem::path& folder);
    [[nodiscard]] std::optional<std::string>& supplied(const std::filesystem::path& path);
    [[nodiscard]] std::filesystem::path realPath(const std::filesystem::path& path) const;
    void addInput(const std::filesystem::path& path);

    Loader& m_loader;
    std::optional<std::filesystem::path> m_root;  ///< Found when first needed. Empty if there is none.
    std::map<std::tuple<std::uint32_t, bool, std::string>, Lookup> m_lookups;
    std::map<std::string, std::multimap<std::string, std::string>> m_folders;  ///< Names by their lower case.
    std::map<std::string, std::optional<std::string>> m_supplied;
    std::map<std::string, std::optional<std::uint32_t>> m_read;
    std::vector<std::shared_ptr<SourceFile>> m_sources;  ///< Null for the one that other loads share.
    std::set<std::string> m_inputs;
    int m_searchesLeft = 100;  ///< Caps the "did you mean" searches for missing files.
};

}  // namespace lightbake
