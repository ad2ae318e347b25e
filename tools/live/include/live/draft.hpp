#pragma once

#include "authoring/item_edits.hpp"
#include "live/save_history.hpp"

namespace lightbake::live {

/// A level with unsaved edits. When the files change, each edit is matched to its item again. If the item is gone, or
/// the same key changed in the file, the edit is set aside: the file's value wins, but the edit is kept. An edit that
/// would give the level errors is refused. On error, functions throw a `Failure`, change nothing and lose no edit.
class Draft {
public:
    /// Starts with no level, and with the edits of an earlier draft.
    explicit Draft(LoadOptions options, std::vector<ItemEdit> edits = {});

    /// Reapplies the edits to a newly loaded level, which must have no errors.
    void rebase(std::shared_ptr<const LoadedLevel> base);

    /// The level that a save would give.
    [[nodiscard]] const LoadedLevel& loaded() const { return m_edited.items().loaded(); }
    [[nodiscard]] const std::shared_ptr<const LoadedLevel>& shared() const { return m_edited.items().shared(); }
    [[nodiscard]] const Level& level() const { return loaded().level; }

    /// Incremented whenever that level changes. 0 while there is none.
    [[nodiscard]] int revision() const { return m_revision; }

    /// Changes merge into one undo step until `endStep`. These three return the items that they leave or make.
    std::vector<Item> change(std::span<const ItemChange> changes);
    void endStep() { m_stepIsOpen = false; }

    /// To the level's own file.
    std::vector<Item> add(std::span<const NewItem> items);

    /// Each copy goes last in the file of its original, with the values given but no id.
    std::vector<Item> duplicate(std::span<const ItemChange> copies);

    /// Return the items that the step leaves, or nullopt if there is no step to take.
    std::optional<std::vector<Item>> undo() { return takeStep(m_done, m_undone); }
    std::optional<std::vector<Item>> redo() { return takeStep(m_undone, m_done); }
    [[nodiscard]] bool canUndo() const { return !m_done.empty(); }
    [[nodiscard]] bool canRedo() const { return !m_undone.empty(); }

    /// Includes the edits that are set aside.
    [[nodiscard]] std::vector<ItemEdit> unsaved() const;
    [[nodiscard]] std::size_t unsavedCount() const;
    [[nodiscard]] std::vector<ItemEdit> setAside() const;
    void dropSetAside();
    void discard();

    /// Saves every edit that is not set aside. Rebase next.
    void save();

private:
    struct Entry {
        ItemEdit edit;
        bool isSetAside = true;
    };
    struct Change {
        std::optional<Values> before;
        std::optional<Values> after;
    };
    using Step = std::map<std::size_t, Change>;  ///< By entry.

    [[nodiscard]] static std::vector<const ItemEdit*> editsIn(const std::vector<Entry>& entries);
    [[nodiscard]] EditedLevel apply(const std::vector<Entry>& entries) const;
    void matchEntries(const WrittenItems& before);
    void keepTexts(const std::map<std::size_t, Item>& deleted, std::vector<Entry>& entries) const;
    void admit(std::span<const std::size_t> entries);
    std::vector<Item> commit(std::vector<Entry> entries, const Step& step);
    std::vector<Item> addEdits(std::vector<ItemEdit> edits);
    void record(const Step& step);
    std::optional<std::vector<Item>> takeStep(std::vector<Step>& from, std::vector<Step>& to);

    LoadOptions m_options;
    WrittenItems m_base;
    EditedLevel m_edited;
    SaveHistory m_history;
    std::vector<Entry> m_entries;
    std::vector<Step> m_done;
    std::vector<Step> m_undone;  ///< With `before` and `after` swapped.
    bool m_stepIsOpen = false;
    int m_revision = 0;
};

}  // namespace lightbake::live
