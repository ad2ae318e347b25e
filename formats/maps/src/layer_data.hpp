#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "map_node.hpp"

/// The ways that maps pack cells and images into text. Each function throws a `MapError` for bad input.
namespace lightbake::maps {

[[nodiscard]] std::string decodeBase64(std::string_view text, Span where);

/// Exactly `count` cells. `data` is a JSON list, or text or <tile> elements as `encoding` and `compression` say.
/// Memory grows with what the data really holds, and unpacking stops at `count`.
[[nodiscard]] std::vector<std::uint32_t> decodeCells(const Node& data, std::size_t count, const Node& encoding = {},
                                                     const Node& compression = {});

}  // namespace lightbake::maps
