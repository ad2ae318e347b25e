#include "check/fingerprint.hpp"

#include <lightbake/fields.hpp>
#include <lightbake/hash.hpp>
#include <lightbake/text.hpp>

namespace lightbake::check {

std::uint64_t appearanceHashOf(const Light& light) {
    static const std::vector<Key> keys = [] {
        std::vector<Key> seen;
        for (const Key& key : keysOf(Scope::Light)) {
            const bool named = key.effect == KeyEffect::None && key.name != "group";
            if (key.field && !key.required && !named) seen.push_back(key);
        }
        return seen;
    }();
    Hash hash;
    hash.add(hashOfValues(keys, &light));
    if (light.shape == Shape::Image) hash.addBytes(pathToText(light.image.filename()));
    return hash.value();
}

std::uint64_t fingerprintOf(Point point, std::uint64_t seed) {
    return Hash().add(seed).add(hashOfOutline(Circle{point})).value();
}

}  // namespace lightbake::check
