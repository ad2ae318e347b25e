#pragma once

#include <chrono>
#include <functional>

#include "authoring/geometry.hpp"
#include "live/session.hpp"
#include "stage.hpp"
#include "ui_state.hpp"

namespace lightbake::viewer {

using Reshaping = std::vector<std::pair<Item, Geometry>>;

/// The selection, and all that the mouse, the keys and the panel can do. An edit that is refused becomes a notice.
class Editor {
public:
    Editor(live::Session& session, Stage& stage, Camera& camera, double unit);

    /// Shows the draft if it has changed, and drops an old notice. True if anything has changed.
    bool update();

    [[nodiscard]] live::Session& session() const { return m_session; }
    [[nodiscard]] live::Draft& draft() const { return m_session.draft(); }
    [[nodiscard]] Stage& stage() const { return m_stage; }
    [[nodiscard]] Camera& camera() const { return m_camera; }
    [[nodiscard]] double unit() const { return m_unit; }
    [[nodiscard]] UiState& state() { return m_state; }
    [[nodiscard]] const UiState& state() const { return m_state; }
    [[nodiscard]] bool isDone() const { return m_isDone; }

    /// The draft's, with any drag that is under way.
    [[nodiscard]] const Level& level() const { return m_preview ? *m_preview : draft().level(); }

    /// Incremented whenever that changes.
    [[nodiscard]] int revision() const { return m_revision; }

    /// Sorted.
    [[nodiscard]] const std::vector<Item>& selection() const { return m_selection; }
    [[nodiscard]] bool isSelected(Item item) const;
    void select(std::vector<Item> items);

    /// Those of the selected items that have a place.
    [[nodiscard]] Reshaping selectedGeometry() const;

    /// All the items of the kinds that are marked.
    [[nodiscard]] std::vector<Item> markedItems() const;

    /// Those of them that Ctrl+A or a box takes. What a map or a mask gives would keep the rest from being moved.
    [[nodiscard]] std::vector<Item> movableItems() const;
    [[nodiscard]] bool isMovable(Item item) const;

    /// Deselects what is not shown, so that nothing is changed unseen.
    void dropHiddenSelection();

    void notify(std::string notice, bool isFault = false);
    void takeTool(std::optional<ItemKind> tool);
    void showWholeMap();
    void goToNextFinding();

    /// Shows a drag without editing any text, which is quicker. False, with a notice, if the items cannot be changed.
    bool preview(const Reshaping& reshaping);
    void endPreview();

    /// These two merge into one undo step until `Draft::endStep`.
    void reshape(const Reshaping& reshaping);
    void setKey(std::span<const Item> items, const Key& key, std::string_view value);

    void add(const NewItem& item);
    void deleteSelection();
    void duplicateSelection();
    void undo();
    void redo();
    void save();

    enum class OnClose { Ask, Save, Keep, Discard };
    void close(OnClose unsavedEdits = OnClose::Ask);

private:
    bool attempt(const std::function<void()>& action);

    /// Finds the selected items again when a file changes, and they are renumbered.
    void followSelection();
    void showSelectedKinds();

    live::Session& m_session;
    Stage& m_stage;
    Camera& m_camera;
    double m_unit;
    UiState m_state;
    std::vector<Item> m_selection;
    std::shared_ptr<const LoadedLevel> m_selectedIn;
    std::optional<Level> m_preview;
    std::chrono::steady_clock::time_point m_noticeEnd;
    std::size_t m_nextFinding = 0;
    int m_selectedRevision = 0;  ///< The draft's revision that the selection is of.
    int m_shownRevision = 0;     ///< The one that the stage shows.
    int m_revision = 0;
    bool m_stageShowsOldDrag = false;
    bool m_isDone = false;
};

}  // namespace lightbake::viewer
