// Lights that are where they were not meant to be.

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "check/fingerprint.hpp"
#include "check/inspection.hpp"
#include "rules/families.hpp"

namespace lightbake::check {
namespace {

void findDuplicateLights(Inspection& inspection) {
    struct Entry {
        std::int32_t x;
        std::int32_t y;
        std::uint64_t look;
        std::uint32_t index;
    };
    const std::vector<Light>& lights = inspection.level().lights;
    const std::vector<Origin>& origins = inspection.origins().lights;
    std::vector<Entry> entries;
    entries.reserve(lights.size());
    for (std::uint32_t index = 0; index < lights.size(); ++index) {
        const Region pixel = Region::at(lights[index].position, 1);
        // Of two that start off, the game may well switch on only one.
        const bool spare = !lights[index].enabled && !lights[index].id.empty();
        if (!spare && !inspection.skips(origins[index])) entries.push_back({pixel.x, pixel.y, 0, index});
    }
    const auto order = [](const Entry& entry) { return std::tie(entry.x, entry.y, entry.look, entry.index); };
    std::ranges::sort(entries, {}, order);

    std::vector<std::pair<std::uint32_t, std::uint32_t>> copies;  // Each copy, and its original.
    for (auto pile = entries.begin(), end = pile; pile != entries.end(); pile = end) {
        end = std::find_if(pile, entries.end(),
                           [&](const Entry& other) { return other.x != pile->x || other.y != pile->y; });
        if (end - pile == 1) continue;
        for (auto entry = pile; entry != end; ++entry) {
            const Light& light = lights[entry->index];
            entry->look = appearanceHashOf(light) ^ std::filesystem::hash_value(light.image);
        }
        std::ranges::sort(pile, end, {}, order);
        for (auto first = pile, entry = pile + 1; entry != end; ++entry) {
            if (entry->look != first->look) first = entry;
            if (entry != first) copies.emplace_back(entry->index, first->index);
        }
    }
    std::ranges::sort(copies);
    for (const auto& pair : copies) {
        const Span span = origins[pair.first].span;
        inspection.report(span, lights[pair.first].position, [&] {
            return FindingText{fmt::format("{} lies on top of its twin from {}", nameOf(lights[pair.first]),
                                           inspection.lineOf(origins[pair.second].span, span)),
                               "move or remove one; for more light, raise \"intensity\""};
        });
    }
}

}  // namespace

void addMisplacedLightRules(Rules& table) {
    table.push_back({
        .name = "duplicate-light",
        .summary = "A light is on the same pixel as another that is just like it.",
        .reason = "A paste that was never moved looks like one light that is twice as bright. Lights that differ in "
                  "anything but `id`, `preset` and `data` are not twins, so a flame with a glow round it is fine.",
        .bad = {R"({
  "lights": [
    { "x": 100, "y": 80, "color": "orange" },
    { "x": 100, "y": 80, "color": "#ffa500" }
  ]
})"},
        .good = {R"({
  "lights": [
    { "x": 100, "y": 80, "color": "orange" },
    { "x": 100, "y": 80, "color": "orange", "radius": 20 }
  ]
})"},
        .run = findDuplicateLights,
    });
}

}  // namespace lightbake::check
