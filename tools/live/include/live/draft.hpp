#pragma once

#include <memory>

#include "live/light_edit.hpp"

namespace lightbake::live {

/// A level with unsaved edits. When the files change, each edit is matched to its light again. If the light is gone, or
/// the same key changed in the file, the edit is set aside: the file's value wins, but the edit is kept. On error,
/// functions throw a `Failure` and lose no edit.
class Draft {
public:
    /// Starts with no level, and with the edits of an earlier draft.
    explicit Draft(std::vector<LightEdit> edits = {});

    /// Reapplies the edits to a newly loaded level, which must have no errors.
    void rebase(std::shared_ptr<const LoadedLevel> base);

    [[nodiscard]] const LoadedLevel& base() const { return *m_base; }

    /// With the edits. New lights come last.
    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] Placement placementOf(std::size_t light) const;

    /// The other lights that come from the same text, in a file that is included at several offsets. They move with it.
    [[nodiscard]] std::vector<std::size_t> copiesOf(std::size_t light) const;

    /// Clamps to the limits. Changes merge into one undo step until `endStep`.
    void place(std::size_t light, Placement placement);
    void endStep() { m_stepIsOpen = false; }

    /// Returns the new light's index.
    std::size_t add(Point position, const std::string& preset);

    /// False if there is no step to take.
    bool undo();
    bool redo();

    /// Includes the edits that are set aside.
    [[nodiscard]] std::vector<LightEdit> unsaved() const;
    [[nodiscard]] std::vector<LightEdit> setAside() const;
    void discard();

    /// Saves every edit that is not set aside, after verifying that the new text loads as this level. Rebase next.
    void save(LoadOptions options);

private:
    struct Entry {
        LightEdit edit;
        std::optional<std::size_t> light;  ///< In `m_level`, unless it is set aside or undone.
    };
    struct Step {
        std::size_t entry = 0;
        std::optional<Placement> before;
        std::optional<Placement> after;
    };

    [[nodiscard]] std::string fileOf(std::size_t light) const;
    [[nodiscard]] std::optional<std::size_t> find(const LightEdit& edit, const std::vector<bool>& taken) const;
    [[nodiscard]] bool isInFile(const LightEdit& edit) const;
    [[nodiscard]] std::size_t entryOf(std::size_t light);
    void apply();
    void placeWithCopies(std::size_t light, const Placement& placement);
    void record(const Step& step);
    bool takeStep(std::vector<Step>& from, std::vector<Step>& to);
    void verify(const std::vector<std::vector<Edit>>& edits, LoadOptions options) const;

    std::shared_ptr<const LoadedLevel> m_base;
    Level m_level;
    std::vector<Entry> m_entries;
    std::vector<Step> m_done;
    std::vector<Step> m_undone;  ///< With `before` and `after` swapped.
    bool m_stepIsOpen = false;
};

}  // namespace lightbake::live
