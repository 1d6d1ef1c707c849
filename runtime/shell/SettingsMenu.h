#pragma once

#include "runtime/play/PlaySettings.h"
#include "runtime/shell/MenuView.h"

namespace brushwalk {

/// The pages for settings and key bindings. Each change is saved at once.
class SettingsMenu {
public:
    /// `settings` are those of the file, with the command line's on top. `changed` is called after each change.
    SettingsMenu(MenuView& menus, const PlaySettings& settings, std::filesystem::path file,
                 std::function<void()> changed);

    const PlaySettings& settings() const { return m_settings; }
    const KeyboardLayout& layout() const { return m_layout; }
    /// Offers the commands that this player has in this kind of build.
    void open(const Player& player, bool isForTesters);

private:
    using Change = std::function<void(PlaySettings&)>;

    Menu options();
    Menu controls();
    Menu::Row toggle(const QString& label, bool PlaySettings::* member);
    Menu::Row slider(const QString& label, const QString& shown, double value, const std::vector<double>& stops,
                     const std::function<void(PlaySettings&, double)>& set);
    void bind(Command command, const Control& control);
    void change(const Change& apply);

    MenuView& m_menus;
    KeyboardLayout m_layout = KeyboardLayout::current();
    PlaySettings m_settings;
    std::filesystem::path m_file;
    std::function<void()> m_changed;
    Player m_player;
    bool m_isForTesters = false;
    QString m_warning;
};

} // namespace brushwalk
