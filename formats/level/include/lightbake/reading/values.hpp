#pragma once

#include <lightbake/reading/loader.hpp>

/// Converts a `Value` to each type of key. On failure, each reports an error and returns nullopt or false.
namespace lightbake {

/// The JSON in a value, or a missing value.
[[nodiscard]] JsonValue jsonOf(const Value& value);

[[nodiscard]] std::optional<std::string_view> textOf(const Value& value);

/// True or false, as JSON, a map or a word gives it. Reports nothing.
[[nodiscard]] std::optional<bool> flagOf(const Value& value);

/// JSON's null, which stands for a key that is not set.
[[nodiscard]] bool isNull(const Value& value);

/// Says what the key takes, unless a syntax error has already been reported for the value.
void reportWrongType(Loader& loader, const Key& key, const Value& value, std::string help = {});

[[nodiscard]] std::optional<bool> readBoolean(Loader& loader, const Key& key, const Value& value);

/// Within the key's range.
[[nodiscard]] std::optional<double> readNumber(Loader& loader, const Key& key, const Value& value);
[[nodiscard]] std::optional<std::string> readString(Loader& loader, const Key& key, const Value& value);
[[nodiscard]] std::optional<std::size_t> readChoice(Loader& loader, const Key& key, const Value& value);
[[nodiscard]] std::optional<std::vector<double>> readNumbers(Loader& loader, const Key& key, const Value& value);
[[nodiscard]] std::optional<std::vector<Point>> readPoints(Loader& loader, const Key& key, const Value& value);

struct SourceName {
    std::string text;
    Span span;
};

/// A list of names, or one text of names with spaces or commas between them.
[[nodiscard]] std::vector<SourceName> readWords(Loader& loader, const Key& key, const Value& value);

/// Sets the key's field of a `Light`, `Level`, `Wall`, `Zone` or `Area`, and its origin. `ignore` goes to the origin.
bool readField(Loader& loader, const Key& key, const Value& value, void* owner, Origin& origin);

[[nodiscard]] LightDraft readLightKeys(Loader& loader, JsonValue object);

void noteOrigin(Origin& origin, const Key& key, const Value& value);

}  // namespace lightbake
