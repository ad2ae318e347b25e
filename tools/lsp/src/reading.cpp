#include "reading.hpp"

#include <lightbake/file_kind.hpp>
#include <lightbake/text.hpp>

namespace lightbake::lsp {

JsonValue memberFor(JsonValue object, std::string_view name) {
    for (const JsonMember member : object.members()) {
        if (equalsIgnoringCase(member.name.string(), name)) return member.value;
    }
    return {};
}

std::string_view includedPath(JsonValue item) {
    return item.string(memberFor(item, "file").string());
}

std::string_view withoutQuotes(std::string_view written) {
    const bool isQuoted = written.size() >= 2 && written.starts_with('"') && written.ends_with('"');
    return isQuoted ? written.substr(1, written.size() - 2) : written;
}

bool hasKnownExtension(const std::filesystem::path& path) {
    return kindOfFile(path, "{") == kindOfFile(path, "");
}

}  // namespace lightbake::lsp
