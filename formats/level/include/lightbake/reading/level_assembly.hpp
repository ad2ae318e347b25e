#pragma once

#include <lightbake/reading/loader.hpp>

namespace lightbake {

/// What one copy of the names counts for in a limit on memory. It is the same on every platform.
[[nodiscard]] std::size_t bytesOfNames(std::span<const std::string> names);

/// Collects the parts of a level. A preset may be defined in a file that is read after the lights that use it, so
/// what a light inherits is only filled in by `finish`.
class LevelAssembly {
public:
    explicit LevelAssembly(Loader& loader) : m_loader(loader) {}

    /// Reserves room for `count` more. Reports an error and returns false if that exceeds the limit.
    bool expectLights(std::size_t count, Span where);

    /// Counts what a mask's pieces will copy from their wall. False past the limit, which is reported once.
    bool expectMaskCopies(std::uint64_t bytes, Span where);

    /// False once there are too many, so that the reader can stop.
    bool addLight(LightDraft draft);

    /// Checks the outline against the limits. False once there are too many edges.
    bool addWall(Wall wall, Origin origin);
    bool addZone(Zone zone, Origin origin);
    bool addArea(Area area, Origin origin);

    /// Reports a zone that promises nothing, or the impossible.
    void checkBounds(const Zone& zone, const Origin& origin);

    /// `finish` reports it unless it is then a state, a group of lights, or the id of a wall or an area.
    void expectName(Scope scope, std::string_view name, Span where) {
        m_expectedNames.push_back({scope, std::string(name), where});
    }

    /// The first definition of a name wins, and a second is an error.
    void addPreset(std::string_view name, Span where, LightDraft draft);
    void setDefaults(LightDraft draft);

    /// The preset or defaults that a light would inherit the key from, or null. Call it after all presets are added.
    [[nodiscard]] const LightDraft* inheritedFrom(const LightDraft& draft, const Key& key);

    /// While an include is read, its `scale`, `offset` and `defaults` apply to everything added.
    void enterInclude(double scale, Point offset, std::optional<LightDraft> defaults);
    void leaveInclude() { m_open.pop_back(); }

    /// Names the `defaults` that apply now, so that `enterDefaults` can apply them again, until `leaveInclude`.
    [[nodiscard]] std::uint32_t openDefaults() const { return m_open.back().defaults; }
    void enterDefaults(std::uint32_t defaults) { m_open.push_back({scale(), offset(), defaults}); }

    [[nodiscard]] double scale() const { return m_open.back().scale; }
    [[nodiscard]] Point offset() const { return m_open.back().offset; }

    void finish();

private:
    struct Preset {
        LightDraft draft;
        Span name;
        enum class State { Unresolved, Resolving, Resolved } state = State::Unresolved;
    };

    struct OpenFile {
        double scale = 1;
        Point offset;
        std::uint32_t defaults = 0;  ///< An index into `m_defaults`.
    };

    struct ExpectedName {
        Scope scope = Scope::Light;
        std::string name;
        Span where;
    };

    struct Pending {
        std::uint64_t setKeys = 0;
        std::uint32_t defaults = 0;
    };

    /// Moves the outline by the open includes, and checks it against the limits.
    bool admitOutline(Outline& outline, Origin& origin, std::uint64_t& edges, std::string_view plural);
    void refuseIdOnShared(LightDraft& draft);
    /// Counts what one light copies from a preset or defaults. False past the limit, which is reported once.
    bool admitInherited(std::size_t bytes, Span where);
    void inherit(Light& light, std::uint64_t& setKeys, const LightDraft& from, Span where);
    void resolvePreset(Preset& preset);
    Preset* findPreset(std::string& name, const Origin& namedBy);
    void resolveLight(Light& light, Origin& origin, Pending pending);

    // In level_checks.cpp.
    void checkWholeLevel();
    void warnOfNoEffect();
    void reportUnknownNames();

    Loader& m_loader;
    std::map<std::string, Preset> m_presets;
    std::vector<LightDraft> m_defaults{1};  ///< The level's, then each include's merged over its parent's.
    std::vector<OpenFile> m_open{1};
    std::vector<Pending> m_pending;
    std::vector<ExpectedName> m_expectedNames;
    std::uint64_t m_wallEdges = 0;
    std::uint64_t m_zoneEdges = 0;
    std::uint64_t m_areaEdges = 0;
    std::uint64_t m_inheritedBytes = 0;
    std::uint64_t m_maskBytes = 0;
    bool m_tooManyLights = false;
    bool m_tooManyAreas = false;
    int m_searchesLeft = 100;  ///< Caps the "did you mean" searches for unknown presets.
};

}  // namespace lightbake
