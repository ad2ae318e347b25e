#pragma once

#include <lightbake/json.hpp>

namespace lightbake {

/// Sixteen bytes, since a map may hold tens of millions.
struct JsonNode {
    struct Counts {
        std::uint32_t children;  ///< Items or members.
        std::uint32_t after;     ///< The index of the first node outside this one.
    };

    static constexpr std::uint32_t offsetMask = (1U << 29) - 1;

    std::uint32_t begin : 29;
    JsonKind kind : 3;
    std::uint32_t end;
    union {
        double number;        ///< Also a boolean.
        std::size_t decoded;  ///< For a string: 1 + its index in `JsonTree::decoded`, or 0 if it has no escapes.
        Counts counts;
    };
};

/// Every value in the order written. A member is its name, then its value.
struct JsonTree {
    std::string_view text;
    std::uint32_t file = 0;
    std::vector<JsonNode> nodes;
    std::vector<std::string> decoded;
    std::vector<JsonProblem> problems;
    bool wellNested = true;
};

/// Fills a tree from its text. There is always a first node.
void parseJsonTree(JsonTree& tree);

}  // namespace lightbake
