#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <lightbake/fields.hpp>
#include <lightbake/json.hpp>
#include <lightbake/outline_points.hpp>
#include <lightbake/text.hpp>

namespace lightbake {
namespace {

Field fieldToRead(const Key& key, const void* owner) {
    return key.field ? key.field(const_cast<void*>(owner)) : Field{};
}

struct ValueChecker {
    const Key& key;

    static bool isShare(float number) { return number >= 0 && number <= 1; }

    bool operator()(bool /*flag*/) const { return true; }
    bool operator()(std::optional<bool> /*flag*/) const { return true; }
    bool operator()(const std::optional<Hours>& hours) const {
        return !hours || (isInRange(key, hours->from) && isInRange(key, hours->to));
    }
    template <typename Entry>
    bool operator()(const std::pair<const std::string, Entry>& named) const {
        return (*this)(named.first) && (*this)(named.second);
    }
    bool operator()(const std::optional<float>& number) const {
        return !number || isInRange(key, *number) || (key.orTrue && *number == HUGE_VALF);
    }
    bool operator()(const std::optional<Opening>& opening) const {
        return !opening ||
               (isInRange(key, opening->sill) && isInRange(key, opening->lintel) && opening->sill < opening->lintel);
    }
    bool operator()(const std::optional<Color>& color) const { return !color || (*this)(*color); }
    bool operator()(const std::string& text) const { return text.empty() || key.type == KeyType::Any || isUtf8(text); }
    bool operator()(const Point& point) const { return isWithinLimits(point); }
    bool operator()(const SharedOutline& source) const { return !source || isValidSource(*source); }
    bool operator()(const Color& c) const { return isShare(c.r) && isShare(c.g) && isShare(c.b) && isShare(c.a); }

    template <typename Value>
    bool operator()(const Value& value) const {
        if constexpr (std::is_enum_v<Value>) {
            return static_cast<std::size_t>(value) < key.choices.size() + (key.type == KeyType::Shape ? 1 : 0);
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return isInRange(key, value);
        } else {
            return std::ranges::all_of(value, *this);
        }
    }
};

/// Says why `ValueChecker` rejects a value.
struct ValueDescriber {
    const Key& key;

    std::string operator()(const std::optional<float>& number) const { return (*this)(number.value_or(0)); }
    std::string operator()(const std::optional<Color>& color) const { return (*this)(color.value_or(Color())); }
    std::string operator()(const std::optional<Opening>& given) const {
        const Opening opening = given.value_or(Opening());
        return fmt::format("{} takes a sill below a lintel, each {} pixels, and this is [{}, {}]", inQuotes(key.name),
                           rangeOf(key), opening.sill, opening.lintel);
    }
    std::string operator()(std::optional<bool> /*flag*/) const { return {}; }
    std::string operator()(const std::optional<Hours>& given) const {
        return (*this)(Point{given.value_or(Hours()).from, given.value_or(Hours()).to});
    }
    template <typename Entry>
    std::string operator()(const std::pair<const std::string, Entry>& named) const {
        return isUtf8(named.first) ? (*this)(named.second) : (*this)(named.first);
    }
    std::string operator()(const std::string& /*text*/) const { return inQuotes(key.name) + " is not UTF-8 text"; }
    std::string operator()(const SharedOutline& source) const { return describeInvalidSource(*source); }
    std::string operator()(const Point& point) const {
        return describeOutOfRange(key, fmt::format("[{}, {}]", point.x, point.y));
    }
    std::string operator()(const Color& c) const {
        return fmt::format("{} takes channels from 0 to 1, and this is [{}, {}, {}, {}]", inQuotes(key.name), c.r, c.g,
                           c.b, c.a);
    }

    template <typename Value>
    std::string operator()(const Value& value) const {
        if constexpr (std::is_enum_v<Value>) {
            return fmt::format("{} takes {}, and this is {}", inQuotes(key.name), describeType(key),
                               static_cast<int>(value));
        } else if constexpr (std::is_arithmetic_v<Value>) {
            return describeOutOfRange(key, fmt::format("{}", value));
        } else {
            return (*this)(*std::ranges::find_if_not(value, ValueChecker{key}));
        }
    }
};

/// For each type of field, its keys and their offsets. Games check thousands of lights a frame, and this is several
/// times as fast as visiting each key.
using FieldLayout = std::array<std::vector<std::pair<const Key*, std::ptrdiff_t>>, std::variant_size_v<Field>>;

template <typename Owner>
FieldLayout layoutOf(Scope scope) {
    FieldLayout layout;
    Owner owner;
    for (const Key& key : keysOf(scope)) {
        const Field field = fieldToRead(key, &owner);
        const auto add = [&]<typename Target>(Target target) {
            if constexpr (std::is_pointer_v<Target>) {
                layout[field.index()].emplace_back(&key,
                                                   reinterpret_cast<char*>(target) - reinterpret_cast<char*>(&owner));
            }
        };
        std::visit(add, field);
    }
    return layout;
}

template <std::size_t type = 1>
bool areAllValid(const FieldLayout& layout, const char* owner) {
    using Value = std::remove_pointer_t<std::variant_alternative_t<type, Field>>;
    for (const auto& [key, offset] : layout[type]) {
        if (!ValueChecker{*key}(*reinterpret_cast<const Value*>(owner + offset))) return false;
    }
    if constexpr (type + 1 < std::variant_size_v<Field>) return areAllValid<type + 1>(layout, owner);
    return true;
}

struct ValueHasher {
    Hash& hash;
    bool isExact = true;  ///< Otherwise it is as `Hash::addNumber`.

    template <typename... Values>
    void addAll(const Values&... values) {
        ((*this)(values), ...);
    }

    void operator()(std::monostate /*none*/) {}
    void operator()(const std::optional<float>& number) { addAll(number.has_value(), number.value_or(0)); }
    void operator()(const std::optional<Color>& color) { addAll(color.has_value(), color.value_or(Color())); }
    void operator()(const std::optional<Opening>& opening) {
        addAll(opening.value_or(Opening()).sill, opening.value_or(Opening()).lintel);
    }
    void operator()(std::optional<bool> flag) { addAll(flag.has_value(), flag.value_or(false)); }
    void operator()(const std::optional<Hours>& hours) {
        addAll(hours.value_or(Hours()).from, hours.value_or(Hours()).to);
    }
    template <typename Entry>
    void operator()(const std::pair<const std::string, Entry>& named) {
        addAll(named.first, named.second);
    }
    void operator()(const std::string& text) { hash.addBytes(text); }
    /// Stored bakes have `Image` as 6, however many shapes come before it.
    void operator()(Shape shape) {
        hash.add(shape == Shape::Image ? 6 : static_cast<int>(shape) + (shape > Shape::Star));
    }
    void operator()(const Color& color) { addAll(color.r, color.g, color.b, color.a); }
    void operator()(const Point& point) { addAll(point.x, point.y); }
    void operator()(const Rect& rect) { addAll(rect.x, rect.y, rect.width, rect.height); }
    void operator()(const Circle& circle) { addAll(circle.center, circle.radius); }
    void operator()(const Polygon& polygon) { addAll(polygon.points); }
    void operator()(const Line& line) { addAll(line.points); }
    void operator()(const SharedOutline& source) {
        if (!source) return;
        hash.add((*source).index());
        std::visit(*this, *source);
    }

    template <typename Value>
    void operator()(const Value& value) {
        if constexpr (std::is_pointer_v<Value>) {
            addAll(*value);
        } else if constexpr (std::is_floating_point_v<Value>) {
            isExact ? hash.add(std::bit_cast<std::uint64_t>(value + 0.0)) : hash.addNumber(value);  // Makes 0 of -0.
        } else if constexpr (std::is_scalar_v<Value>) {
            hash.add(static_cast<std::int64_t>(value));
        } else {
            for (const auto& item : value) addAll(item);
        }
    }
};

struct OutlineChecker {
    static bool arePoints(std::span<const Point> points, std::size_t fewest) {
        return points.size() >= fewest && std::ranges::all_of(points, isWithinLimits);
    }

    bool operator()(const Rect& rect) const {
        return rect.width >= 0 && rect.height >= 0 && isWithinLimits({rect.width, rect.height}) &&
               isWithinLimits({rect.x, rect.y}) && isWithinLimits({rect.x + rect.width, rect.y + rect.height});
    }
    bool operator()(const Circle& circle) const {
        return circle.radius >= 0 &&
               isWithinLimits({std::abs(circle.center.x) + circle.radius, std::abs(circle.center.y) + circle.radius});
    }
    bool operator()(const Polygon& polygon) const { return arePoints(polygon.points, 3); }
    bool operator()(const Line& line) const { return arePoints(line.points, 2); }
};

struct OutlineDescriber {
    static std::string fault(std::string_view name, const std::string& value, bool isNegative = false) {
        if (isNegative) return fmt::format("the {} {} has a negative size", name, value);
        return fmt::format("the {} {} is not within the limit on coordinates, \u00b1{} pixels", name, value,
                           jsonNumber(limits::coordinate));
    }
    static std::string ofPoints(std::string_view name, std::span<const Point> points) {
        const auto stray = std::ranges::find_if_not(points, isWithinLimits);
        if (stray != points.end()) return fault("point", fmt::format("[{}, {}]", stray->x, stray->y));
        return fmt::format("a line needs two points, and a polygon three, and this {} has {}", name, points.size());
    }

    std::string operator()(const Rect& r) const {
        return fault("rect", fmt::format("[{}, {}, {}, {}]", r.x, r.y, r.width, r.height), r.width < 0 || r.height < 0);
    }
    std::string operator()(const Circle& c) const {
        return fault("circle", fmt::format("[{}, {}, {}]", c.center.x, c.center.y, c.radius), c.radius < 0);
    }
    std::string operator()(const Polygon& polygon) const { return ofPoints("polygon", polygon.points); }
    std::string operator()(const Line& line) const { return ofPoints("line", line.points); }
};

}  // namespace

bool haveSameValue(const Key& key, const void* left, const void* right) {
    if (key.type == KeyType::Shape &&
        static_cast<const Light*>(left)->image.native() != static_cast<const Light*>(right)->image.native()) {
        return false;
    }
    const Field other = fieldToRead(key, right);
    const auto isSame = [&other]<typename Target>(Target field) {
        if constexpr (std::is_pointer_v<Target>) return *field == *std::get<Target>(other);
        return true;
    };
    return std::visit(isSame, fieldToRead(key, left));
}

void copyValue(const Key& key, const void* from, void* to) {
    if (!key.field) return;
    const Field given = fieldToRead(key, from);
    const auto copy = [&given]<typename Target>(Target target) {
        if constexpr (std::is_pointer_v<Target>) *target = *std::get<Target>(given);
    };
    std::visit(copy, key.field(to));
    if (key.type == KeyType::Shape) static_cast<Light*>(to)->image = static_cast<const Light*>(from)->image;
}

bool isInRange(const Key& key, double number) {
    // A float, so that it still passes once it is stored as one.
    constexpr float asGoodAsZero = 1e-6F;
    return number >= key.min && number <= key.max && (!key.notZero || std::abs(number) >= asGoodAsZero);
}

bool hasValidValues(Scope scope, const void* owner) {
    static const std::array layouts{layoutOf<Light>(Scope::Light),   layoutOf<Level>(Scope::Level),
                                    layoutOf<Wall>(Scope::Wall),     layoutOf<Zone>(Scope::Zone),
                                    layoutOf<Area>(Scope::Area),     layoutOf<State>(Scope::State),
                                    layoutOf<State>(Scope::Keyframe)};
    return areAllValid(layouts.at(static_cast<std::size_t>(scope)), static_cast<const char*>(owner));
}

std::string describeInvalidValue(Scope scope, const void* owner) {
    for (const Key& key : keysOf(scope)) {
        const auto describe = [&key]<typename Target>(Target field) -> std::string {
            if constexpr (std::is_pointer_v<Target>) {
                if (!ValueChecker{key}(*field)) return ValueDescriber{key}(*field);
            }
            return {};
        };
        if (std::string fault = std::visit(describe, fieldToRead(key, owner)); !fault.empty()) return fault;
    }
    return {};
}

std::string describeOutOfRange(const Key& key, std::string_view number) {
    return fmt::format("{} takes {}{}{}, and this is {}", inQuotes(key.name), rangeOf(key), key.unit.empty() ? "" : " ",
                       key.unit, number);
}

std::uint64_t hashOfValues(std::span<const Key> keys, const void* owner) {
    Hash hash;
    for (const Key& key : keys) std::visit(ValueHasher{hash.add(0)}, fieldToRead(key, owner));
    return hash.value();
}

void addValue(Hash& hash, const Key& key, const void* owner) {
    std::visit(ValueHasher{hash, false}, fieldToRead(key, owner));
}

bool isValid(const Outline& outline) {
    return std::visit(OutlineChecker{}, outline);
}

std::string describeInvalid(const Outline& outline) {
    return std::visit(OutlineDescriber{}, outline);
}

Box extentOf(const Outline& outline) {
    if (const auto* rect = std::get_if<Rect>(&outline)) return Box::holding(cornersOf(*rect));
    if (const auto* circle = std::get_if<Circle>(&outline)) return Box::around(circle->center, circle->radius);
    return Box::holding(pointsOf(outline));
}

bool isValidSource(const Outline& outline) {
    return isValid(outline) && pointsOf(outline).size() <= limits::sourcePoints &&
           extentOf(outline).clipped(Box::around({}, limits::side)) == extentOf(outline);
}

std::string describeInvalidSource(const Outline& outline) {
    if (!isValid(outline)) return describeInvalid(outline);
    return fmt::format(R"(a "source" may have at most {} points, each within {} pixels of its light)",
                       limits::sourcePoints, limits::side);
}

std::size_t edgeCountOf(const Outline& outline) {
    if (std::holds_alternative<Rect>(outline)) return 4;
    if (std::holds_alternative<Circle>(outline)) return 8;
    return pointsOf(outline).size() - (std::holds_alternative<Line>(outline) ? 1 : 0);
}

std::uint64_t hashOfOutline(const Outline& outline) {
    Hash hash;
    std::visit(ValueHasher{hash.add(outline.index()), false}, outline);
    return hash.value();
}

}  // namespace lightbake
