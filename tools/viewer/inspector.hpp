#pragma once

#include "editor.hpp"

namespace lightbake::viewer {

/// A field for each key in the key table of the selected items, or of the level if none is selected.
class Inspector {
public:
    explicit Inspector(Editor& editor) : m_editor(editor) {}

    /// Inside the current ImGui window.
    void show();

    /// After each frame, whether it was shown or not. Makes the edit that the frame asked for.
    void finishFrame(bool cancelsTyping);

private:
    /// The values of the items shown, kept until the level or the selection changes.
    struct Subject {
        std::vector<Item> items;
        int revision = 0;
        Values values;                  ///< Those of the first.
        std::vector<const Key*> mixed;  ///< The keys in which the others differ from it.
        bool isEditable = false;
    };
    struct Typing {
        std::vector<Item> items;
        const Key* key = nullptr;
        std::string value;
    };

    void updateSubject();
    void showHeading();
    [[nodiscard]] std::vector<const Key*> keysToShow() const;
    [[nodiscard]] std::string inheritedValue(const Key& key) const;

    /// True if its field took the focus.
    bool showKey(const Key& key, bool takesFocus);
    void open(Item item);
    void showItemsOf(ItemKind kind);
    void showAddButton(ItemKind kind);

    Editor& m_editor;
    Subject m_subject;
    std::string m_filter;
    std::string m_newName;
    std::optional<Typing> m_typing;
    bool m_isTyping = false;
    bool m_isInStep = false;
    std::function<void()> m_action;  ///< It waits for the end of the frame, since it replaces the level.
};

/// Like "light hall" or "preset torch".
[[nodiscard]] std::string titleOf(const Level& level, Item item);

/// Like "level.json:12".
[[nodiscard]] std::string placeOfItem(const LoadedLevel& loaded, Item item);

}  // namespace lightbake::viewer
