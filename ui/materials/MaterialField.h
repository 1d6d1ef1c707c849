#pragma once

#include "ui/widgets/Fields.h"
#include "ui/workspace/Workspace.h"

#include <QStringListModel>

namespace brushwalk {

/// A material's picture beside its name, which is completed as it is typed.
class MaterialField : public QWidget {
    Q_OBJECT

public:
    /// `name` is the text field's object name.
    MaterialField(const LiveMaterials& materials, const char* name);

    /// More than one name shows as mixed.
    void display(const std::set<std::string>& names);
    std::string material() const { return m_name->text().trimmed().toStdString(); }

signals:
    void edited(const std::string& material);
    void pictureClicked();

private:
    class Picture;

    void describe();

    const LiveMaterials& m_materials;
    std::set<std::string> m_shown;
    Picture* m_picture;
    TextField* m_name = new TextField;
    QLabel* m_about = remark();
    QStringListModel* m_names = new QStringListModel(this);
};

/// A field that sets the selection's material, and whose picture brings up the Materials dock.
MaterialField* selectionMaterialField(Workspace& workspace, const char* name);
void showMaterialsDock(const QWidget& within);

} // namespace brushwalk
