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

std::string_view withoutQuotes(std::string_view typed) {
    const bool isQuoted = typed.size() >= 2 && typed.starts_with('"') && typed.ends_with('"');
    return isQuoted ? typed.substr(1, typed.size() - 2) : typed;
}

bool hasKnownExtension(const std::filesystem::path& path) {
    return kindOfFile(path, "{") == kindOfFile(path, "");
}

}  // namespace lightbake::lsp
