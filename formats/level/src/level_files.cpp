#include "level_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/foreign_format.hpp>
#include <lightbake/os/files.hpp>
#include <lightbake/source_io.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

constexpr std::string_view wherePathsStart = "a path starts from the folder of the file that names it";

std::filesystem::path outermostWorkTree(std::filesystem::path folder) {
    std::filesystem::path outermost;
    for (std::error_code error;; folder = folder.parent_path()) {
        if (std::filesystem::exists(folder / ".git", error)) outermost = folder;
        if (!folder.has_relative_path()) return outermost;
    }
}

bool isAbsoluteAnywhere(std::string_view written) {
    return written.starts_with('/') || written.starts_with('\\') || (written.size() > 1 && written[1] == ':') ||
           written.find("://") != std::string_view::npos;
}

/// Whether the name with its letters' case swapped is the same file, as on Windows and macOS.
bool diskIgnoresCase(const std::filesystem::path& path) {
    std::string name = pathToText(path.filename());
    for (char& letter : name) {
        if ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') letter ^= 0x20;
    }
    std::error_code error;
    return std::filesystem::equivalent(path, path.parent_path() / pathFromText(name), error);
}

}  // namespace

std::optional<std::filesystem::path> LevelFiles::resolve(std::string_view written, Span where, Need need,
                                                         Diagnostics* faults) {
    const std::uint32_t file = where ? where.file : 0;
    const bool needed = need == Need::Always || m_loader.options().needsArt;
    const auto [entry, isNew] = m_lookups.try_emplace({file, needed, std::string(written)});
    Lookup& found = entry->second;
    if (isNew) {
        found = lookUp(m_loader.source(file).path.parent_path(), written, needed);
        if (found.path) addInput(*found.path);
    }
    if (!needed) {
        if (!found.path && !faults) m_loader.warning(found.code, where, found.message, found.help);
        return found.path;
    }
    if (faults && !found.code.empty() && found.code != codes::pathCase) {
        faults->push_back({std::string(found.code), Severity::Error, found.message, found.help,
                           locate(m_loader.result().sources, where)});
    } else if (!found.code.empty()) {
        m_loader.report(Severity::Error, found.code, where, found.message, found.help,
                        respellingEdit(where, written, found.respelled));
    }
    return found.code == codes::missingFile ? std::nullopt : found.path;
}

LevelFiles::Lookup LevelFiles::lookUp(const std::filesystem::path& folder, std::string_view written, bool needed) {
    constexpr std::size_t maxPathLength = 4096;
    if (trimmed(written).empty() || written.size() > maxPathLength) {
        return {{}, codes::badValue, inQuotes(written) + " is not a path", "type a file's name"};
    }
    if (std::ranges::any_of(written, [](char letter) { return static_cast<unsigned char>(letter) < ' '; })) {
        return {{},
                codes::badValue,
                "this path has a control character, which is how JSON reads \\n, \\t and \\b",
                "use / between folders"};
    }
    if (isAbsoluteAnywhere(written)) {
        return {{},
                codes::unsafePath,
                inQuotes(written) + " is not a relative path, so it works on one machine only",
                "type the path from this file's folder"};
    }
    const std::filesystem::path joined = folder / pathFromText(written);
    if (auto refusal = refuseOutsideRoot(joined, written)) return *refusal;
    const std::filesystem::path path = os::normalPath(joined);
    if ((needed && supplied(path)) || (!needed && !m_loader.options().useDisk)) return {path};
    if (m_loader.options().useDisk) return lookOnDisk(folder, written);
    return {path, codes::missingFile, "there is no file " + inQuotes(pathToText(path)), std::string(wherePathsStart)};
}

LevelFiles::Lookup LevelFiles::lookOnDisk(const std::filesystem::path& folder, std::string_view written) {
    Lookup found;
    std::error_code error;
    std::filesystem::path path = folder / pathFromText(written);
    if (!std::filesystem::exists(path, error) || diskIgnoresCase(path)) {
        if (auto respelled = respell(folder, written); respelled && *respelled != written) {
            path = folder / pathFromText(*respelled);
            if (auto refusal = refuseOutsideRoot(path, written)) return *refusal;
            found = {{},
                     codes::pathCase,
                     inQuotes(written) + " differs in letter case from the file, so it fails on Linux",
                     "type " + inQuotes(*respelled),
                     *respelled};
        }
    }
    // After a link to a folder, ".." does not undo the step before it.
    const std::filesystem::path normalized = os::normalPath(path);
    found.path = normalized == path || realPath(normalized) == realPath(path) ? normalized : path;
    const auto status = std::filesystem::status(*found.path, error);
    if (!exists(status)) {
        return {found.path, codes::missingFile, "there is no file " + inQuotes(written), helpWithMissing(*found.path)};
    }
    if (is_regular_file(status)) return found;
    return {{},
            codes::unsafePath,
            inQuotes(written) + (is_directory(status) ? " is a folder" : " is not a regular file"),
            "name a file"};
}

std::optional<LevelFiles::Lookup> LevelFiles::refuseOutsideRoot(const std::filesystem::path& path,
                                                                std::string_view written) {
    const LoadOptions& options = m_loader.options();
    if (!m_root && !options.root.empty()) m_root = realPath(options.root / "");
    if (!m_root && options.useDisk && !options.forGame)
        m_root = outermostWorkTree(realPath(m_loader.source(0).path.parent_path() / "."));
    if (!m_root || m_root->empty()) return {};
    const std::filesystem::path inside = realPath(path).lexically_relative(*m_root);
    if (!inside.empty() && *inside.begin() != "..") return {};
    return Lookup{
        {},
        codes::unsafePath,
        fmt::format("{} leads outside the project, {}", inQuotes(written), inQuotes(pathToText(*m_root))),
        "move the file inside it, or name a wider folder with " + m_loader.advice("LoadOptions::root", "--root")};
}

std::optional<std::string> LevelFiles::respell(std::filesystem::path folder, std::string_view written) {
    std::string respelled(written);
    for (std::size_t at = 0; at < written.size();) {
        const std::size_t end = std::min(written.find_first_of("/\\", at), written.size());
        std::string name(written.substr(at, end - at));
        if (!name.empty() && name != "." && name != "..") {
            const auto [first, last] = namesIn(folder).equal_range(lowerCase(name));
            if (std::none_of(first, last, [&name](const auto& entry) { return entry.second == name; })) {
                if (std::distance(first, last) != 1) return {};
                name = first->second;
                respelled.replace(at, name.size(), name);
            }
        }
        folder /= pathFromText(name);
        at = end + 1;
    }
    return respelled;
}

std::string LevelFiles::helpWithMissing(const std::filesystem::path& path) {
    if (m_searchesLeft-- > 0) {
        const std::string wanted = pathToText(path.filename());
        const std::string stem = lowerCase(pathToText(path.stem())) + ".";
        for (const auto& [lower, name] : namesIn(path.parent_path())) {
            const bool otherType = lower.starts_with(stem) && !lower.ends_with(".json");
            if (isNearMiss(wanted, name) || otherType) return fmt::format("did you mean {}?", inQuotes(name));
        }
    }
    return std::string(wherePathsStart);
}

std::optional<Edit> LevelFiles::respellingEdit(Span where, std::string_view written, const std::string& respelled) {
    if (respelled.empty() || !where) return {};
    const auto text = std::string_view(m_loader.source(where.file).text).substr(where.begin, where.end - where.begin);
    if (const std::size_t at = text.find(written); at != std::string_view::npos) {
        const auto begin = static_cast<std::uint32_t>(where.begin + at);
        return Edit{{where.file, begin, static_cast<std::uint32_t>(begin + written.size())}, respelled};
    }
    if (text.starts_with('"') && JsonDocument(text).root().string() == written)
        return Edit{where, jsonString(respelled)};
    return {};
}

const std::multimap<std::string, std::string>& LevelFiles::namesIn(const std::filesystem::path& folder) {
    const std::filesystem::path real = realPath(folder / ".");
    const auto [entry, isNew] = m_folders.try_emplace(pathToText(real));
    if (!isNew) return entry->second;
    std::error_code error;
    for (std::filesystem::directory_iterator at(real, error); !error && at != end(at); at.increment(error)) {
        const std::string name = pathToText(at->path().filename());
        entry->second.emplace(lowerCase(name), name);
    }
    return entry->second;
}

std::optional<std::string>& LevelFiles::supplied(const std::filesystem::path& path) {
    const auto [entry, isNew] = m_supplied.try_emplace(pathToText(path));
    if (isNew && m_loader.options().files) entry->second = m_loader.options().files(path);
    return entry->second;
}

/// Empty if the disk cannot say, as with a loop of links.
std::filesystem::path LevelFiles::realPath(const std::filesystem::path& path) const {
    if (!m_loader.options().useDisk) return os::normalPath(path);
    std::error_code error;
    return os::realPath(path, error);
}

void LevelFiles::addInput(const std::filesystem::path& path) {
    if (m_inputs.insert(pathToText(path)).second) m_loader.result().inputs.push_back(path);
}

std::optional<std::uint32_t> LevelFiles::readText(const std::filesystem::path& path, Span where, bool isMap) {
    const auto [entry, isNew] = m_read.try_emplace(pathToText(realPath(path)));
    const ParsedFile* parsed = m_loader.parsed();
    if (isNew) addInput(path);
    // The spans of a parsed file hold its index, so it must get the same one.
    if (isNew && parsed && parsed->source->path == path && parsed->document.root().span().file == m_sources.size()) {
        entry->second = static_cast<std::uint32_t>(m_sources.size());
        m_sources.emplace_back();
        m_loader.result().sources.push_back(parsed->source);
    } else if (isNew) {
        const auto source = m_sources.emplace_back(std::make_shared<SourceFile>(SourceFile{path}));
        m_loader.result().sources.push_back(source);
        try {
            std::optional<std::string>& bytes = supplied(path);
            if (!bytes && !m_loader.options().useDisk) throw Failure(codes::cannotRead, path, "there is no such file");
            // The level's own file may be an untrusted symlink too.
            if (std::error_code error; !bytes && m_sources.size() == 1 && std::filesystem::is_symlink(path, error)) {
                const auto refusal = refuseOutsideRoot(path, pathToText(path.filename()));
                if (refusal) throw Failure(refusal->code, path, refusal->message, refusal->help);
            }
            *source = bytes ? decodeSource(path, std::move(*bytes)) : readSource(path);
            entry->second = static_cast<std::uint32_t>(m_sources.size() - 1);
        } catch (const Failure& failure) {
            Diagnostic diagnostic = failure.diagnostic();
            if (const ForeignFormat* format = foreignFormatOfBinary(path);
                format && diagnostic.code == codes::encoding) {
                diagnostic = Failure(codes::encoding, path, fmt::format("this is {}, not a level", format->name),
                                     std::string(format->help))
                                 .diagnostic();
            }
            if (where && diagnostic.code == codes::cannotRead) {
                m_loader.error(codes::cannotRead, where, diagnostic.message);
            } else {
                m_loader.result().diagnostics.push_back(std::move(diagnostic));
            }
        }
    }
    if (entry->second && isMap && m_sources[*entry->second]) m_sources[*entry->second]->isMap = true;
    return entry->second;
}

}  // namespace lightbake
