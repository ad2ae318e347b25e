#include "live/journal.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <lightbake/codes.hpp>
#include <lightbake/json.hpp>
#include <lightbake/output_file.hpp>
#include <lightbake/source_io.hpp>

namespace lightbake::live {
namespace {

std::string valuesJson(const std::optional<Values>& values) {
    if (!values) return "null";
    std::vector<std::string> members;
    for (const auto& [key, value] : *values) members.push_back(jsonString(key) + ": " + value);
    return fmt::format("{{{}}}", fmt::join(members, ", "));
}

std::string journalText(const std::vector<ItemEdit>& edits) {
    if (edits.empty()) return "";
    std::string text = "// Edits that were not saved. lightbake view takes them up again; delete this to drop them.\n[";
    for (const ItemEdit& edit : edits) {
        text += &edit == edits.data() ? "\n" : ",\n";
        text += fmt::format(R"(  {{"kind": "{}", "file": {}, "name": {}, "index": {}, "was": {}, "now": {})",
                            nounOf(edit.kind), jsonString(edit.file), jsonString(edit.name),
                            edit.index == SIZE_MAX ? "null" : std::to_string(edit.index), valuesJson(edit.was),
                            valuesJson(edit.now));
        if (const ItemText& model = edit.model; !edit.was && !model.text.empty()) {
            text += fmt::format(R"(, "model": {{"text": {}, "values": {}, "comment": {}}})", jsonString(model.text),
                                valuesJson(model.values), jsonString(model.comment));
        }
        text += "}";
    }
    return text + "\n]\n";
}

/// False if it is neither null nor an object of that scope's keys.
bool readValues(JsonValue json, Scope scope, std::optional<Values>& values) {
    if (!json.is(JsonKind::Object)) return json.is(JsonKind::Null);
    values.emplace();
    for (const JsonMember member : json.members()) {
        const Key* key = findKey(scope, member.name.string());
        if (!key || key->type == KeyType::Group || kindHeldBy(*key)) return false;
        setValue(*values, key->name, member.value.compact());
    }
    return true;
}

std::optional<ItemEdit> readEdit(JsonValue json) {
    const auto kind = std::ranges::find(itemKinds, json["kind"].string("light"), nounOf);  // NOLINT(*-qualified-auto)
    if (kind == itemKinds.end()) return std::nullopt;
    ItemEdit edit{*kind, std::string(json["file"].string()), std::string(json["name"].string())};
    if (const double index = json["index"].number(-1); index >= 0 && index < UINT32_MAX)
        edit.index = static_cast<std::size_t>(index);
    if (!readValues(json["was"], scopeOf(*kind), edit.was) || !readValues(json["now"], scopeOf(*kind), edit.now))
        return std::nullopt;
    if (std::optional<Values> values; readValues(json["model"]["values"], scopeOf(*kind), values) && values)
        edit.model = {std::string(json["model"]["text"].string()), *values,
                      std::string(json["model"]["comment"].string())};
    // A journal of 0.1.0 has a light's preset beside its values.
    if (edit.now && !edit.was && !json["preset"].string().empty())
        setValue(*edit.now, "preset", json["preset"].compact());
    if (*kind == ItemKind::Level && !(edit.was && edit.now)) return std::nullopt;
    return edit;
}

}  // namespace

Journal::Journal(const std::filesystem::path& level) : m_path(std::filesystem::path(level) += ".unsaved") {}

std::string Journal::textOnDisk() const {
    std::error_code error;
    // A level's folder may come from anyone, and a link would have us write elsewhere.
    if (std::filesystem::is_symlink(m_path, error))
        throw Failure(codes::cannotRead, m_path, "this is a link", "delete it");
    return std::filesystem::exists(m_path, error) ? readTextBytes(m_path) : "";
}

std::vector<ItemEdit> Journal::read() {
    const std::string text = textOnDisk();
    if (text.empty()) return {};
    const JsonDocument document(text);
    bool isSound = document.problems().empty() && document.root().is(JsonKind::Array);
    std::vector<ItemEdit> edits;
    for (const JsonValue item : document.root().items()) {
        std::optional<ItemEdit> edit = readEdit(item);
        isSound = isSound && edit;
        if (edit) edits.push_back(std::move(*edit));
    }
    if (!isSound) throw Failure(codes::cannotRead, m_path, "these unsaved edits are damaged", "delete the file");
    m_text = text;
    return edits;
}

void Journal::write(const std::vector<ItemEdit>& edits) {
    const std::string text = journalText(edits);
    if (text == m_text) return;
    if (const std::string onDisk = textOnDisk(); !onDisk.empty() && onDisk != m_text) {
        if (text.empty()) return m_text.clear();
        throw Failure(codes::cannotWrite, m_path, "this file holds other edits, so yours are kept nowhere yet",
                      "save them, and close any other viewer of this level");
    }
    if (text.empty()) {
        std::error_code error;
        std::filesystem::remove(m_path, error);
        if (error) throw Failure(codes::cannotWrite, m_path, "cannot delete this file: " + error.message());
    } else {
        writeAtomically(m_path, text);
    }
    m_text = text;
}

}  // namespace lightbake::live
