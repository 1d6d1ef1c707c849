#pragma once

#include "runtime/play/PlaySettings.h"

#include <QDialog>

class QLabel;

namespace brushwalk {

/// Edits the settings that the editor's play and `brushwalk-play` share, and saves them on OK.
class PlaySettingsDialog : public QDialog {
    Q_OBJECT

public:
    explicit PlaySettingsDialog(QWidget* parent);

    void accept() override;

private:
    QWidget* makeOptions();
    QWidget* makeBindings(CommandInfo::Group group);
    void display();

    KeyboardLayout m_layout = KeyboardLayout::current();
    PlaySettings m_settings;
    QLabel* m_taken;
    /// Each shows one part of the settings.
    std::vector<std::function<void()>> m_displays;
};

} // namespace brushwalk
