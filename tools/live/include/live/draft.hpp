#pragma once

#include <memory>

#include "live/light_edit.hpp"

namespace lightbake::live {

/// A level with edits that are not yet in its files. When the files change, each edit finds its light again. One whose
/// light is gone, or has had the same key changed, is set aside: the file's value holds, and the edit is kept.
///
/// A function that cannot do its job throws a `Failure`, and loses no edit.
class Draft {
public:
    /// Starts with no level, and with the edits of an earlier draft.
    explicit Draft(std::vector<LightEdit> edits = {});

    /// Takes the files as they now are, which must be without errors.
    void rebase(std::shared_ptr<const LoadedLevel> base);

    [[nodiscard]] const LoadedLevel& base() const { return *m_base; }

    /// With the edits. New lights come last.
    [[nodiscard]] const Level& level() const { return m_level; }
    [[nodiscard]] Placement placementOf(std::size_t light) const;

    /// Keeps within the limits. Changes are one step to undo until `endStep`.
    void place(std::size_t light, Placement placement);
    void endStep() { m_stepIsOpen = false; }

    /// Gives the new light's index.
    std::size_t add(Point position, const std::string& preset);

    /// False if there is no step to take.
    bool undo();
    bool redo();

    /// Those that are set aside too.
    [[nodiscard]] std::vector<LightEdit> unsaved() const;
    [[nodiscard]] std::vector<LightEdit> setAside() const;
    void discard();

    /// Writes all but those set aside, once it has seen that the new texts read back as this very level. Rebase next.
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
    void record(const Step& step);
    bool takeStep(std::vector<Step>& from, std::vector<Step>& to);
    void verify(const std::vector<std::vector<Edit>>& edits, LoadOptions options) const;

    std::shared_ptr<const LoadedLevel> m_base;
    Level m_level;
    std::vector<Entry> m_entries;
    std::vector<Step> m_done;
    std::vector<Step> m_undone;  ///< Each turned round.
    bool m_stepIsOpen = false;
};

}  // namespace lightbake::live
