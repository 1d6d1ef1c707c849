#pragma once

#include "ui/widgets/Fields.h"
#include "ui/workspace/Workspace.h"

namespace brushwalk {

/// The Compile dock: the profile in use, the buttons, and the output. It comes to the front when a compile starts.
class CompilePanel : public QWidget {
    Q_OBJECT

public:
    explicit CompilePanel(Workspace& workspace);

    /// Gives the action a button with this text. One that `hides` is there only while the action is enabled.
    void addButton(QAction* action, const QString& text, bool hides = false);
    void editProfiles();

protected:
    void changeEvent(QEvent* event) override;

private:
    void listProfiles();
    void chooseProfile(const QString& name);
    void showStatus();

    Workspace& m_workspace;
    ChoiceField* m_profiles = new ChoiceField({});
    QHBoxLayout* m_buttons = new QHBoxLayout;
    QHBoxLayout* m_statusRow = new QHBoxLayout;
    QLabel* m_status = remark();
};

} // namespace brushwalk
