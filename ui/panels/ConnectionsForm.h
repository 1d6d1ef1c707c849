#pragma once

#include "runtime/map/Logic.h"
#include "ui/panels/NameField.h"
#include "ui/workspace/Workspace.h"

#include <QListWidget>

namespace brushwalk {

/// An entity's connections as rows of event, target and action, and a list of what comes in.
class ConnectionsForm : public QWidget {
    Q_OBJECT

public:
    explicit ConnectionsForm(Workspace& workspace);
    void display(const Entity& entity);

private:
    struct Row {
        QWidget* frame = nullptr;
        ChoiceField* on = nullptr;
        ChoiceField* action = nullptr;
        NameField* target = nullptr;
        NumberField* delay = nullptr;
        QCheckBox* once = nullptr;
    };

    void addRow();
    Result<void> edit(const std::function<void(std::vector<Connection>&)>& change);
    Result<void> editRow(std::size_t index, const std::function<void(Connection&)>& change);
    void revealLastRow();
    void listIncoming(const Entity& entity);

    Workspace& m_workspace;
    Id m_id = noId;
    std::vector<Row> m_rows;
    QVBoxLayout* m_rowLayout = new QVBoxLayout;
    QLabel* m_incomingTitle = heading(tr("Incoming"));
    QListWidget* m_incoming = new QListWidget;
};

} // namespace brushwalk
