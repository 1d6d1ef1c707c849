#pragma once

#include "ui/materials/MaterialModel.h"
#include "ui/widgets/Fields.h"

#include <QListView>

namespace brushwalk {

/// The browser of materials, with the map's sources.
class MaterialsPanel : public QWidget {
    Q_OBJECT

public:
    explicit MaterialsPanel(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeList();
    QLayout* makeSourceRow();
    void listSources();
    std::optional<std::filesystem::path> chosenSource() const;
    void filter();
    void recount();
    void followSelection();
    void showMenu(const QPoint& position);

    Workspace& m_workspace;
    MaterialModel* m_model = new MaterialModel(m_workspace, this);
    QLineEdit* m_search = new QLineEdit;
    QCheckBox* m_inUse = new QCheckBox(tr("In use"));
    ChoiceField* m_sources = new ChoiceField({});
    QToolButton* m_remove = rowButton("remove", {});
    QListView* m_list = nullptr;
    QLabel* m_remark = remark();
    /// Uses are counted over the whole map, so counting waits for a pause in the editing.
    QTimer m_counting;
};

/// Each asks for a source, and adds it to the map's.
void askForTextureFolder(Workspace& workspace, QWidget* parent);
void askForTextureFile(Workspace& workspace, QWidget* parent);

} // namespace brushwalk
