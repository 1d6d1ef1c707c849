#include "ui/materials/ReplaceDialog.h"

#include "editor/document/MaterialEdits.h"
#include "runtime/base/Text.h"
#include "ui/materials/MaterialField.h"
#include "ui/materials/Thumbnails.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace brushwalk {

void askToReplaceMaterial(Workspace& workspace, QWidget* parent, const std::optional<std::string>& from)
{
    Document& document = workspace.document;
    const FaceSelection faces = facesInHand(document);
    const bool hasSelection = !faces.empty() || !document.selection().empty();

    QDialog dialog(parent);
    dialog.setWindowTitle(QDialog::tr("Replace Material"));
    dialog.setMinimumWidth(380);
    const auto makeField = [&](const char* name, const std::string& material) {
        auto* field = new MaterialField(workspace.materials, name);
        field->display({material});
        QObject::connect(field, &MaterialField::edited, field,
                         [field](const std::string& typed) { field->display({typed}); });
        return field;
    };
    MaterialField* const old =
        makeField("replaceFrom", from.value_or(faces.empty() ? "" : faceAt(document.map(), *faces.begin()).material));
    MaterialField* const fresh = makeField("replaceWith", workspace.tools.bench().material);
    auto* inSelection = new QCheckBox(QDialog::tr("Only in the &selection"));
    inSelection->setObjectName("replaceInSelection");
    inSelection->setEnabled(hasSelection);
    // One face is selected to point at its material, and not to be the only one replaced.
    inSelection->setChecked(hasSelection && faces.size() != 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* const replace = buttons->addButton(QDialog::tr("Replace &All"), QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* form = new QFormLayout(&dialog);
    form->addRow(QDialog::tr("Replace"), old);
    form->addRow(QDialog::tr("With"), fresh);
    form->addRow(QString(), inSelection);
    form->addRow(buttons);
    replace->setDefault(true);
    auto* const first = (from || !faces.empty() ? fresh : old)->findChild<QLineEdit*>();
    first->setFocus();
    first->selectAll();
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const int count = replaceMaterial(document, old->material(), fresh->material(), inSelection->isChecked());
    emit workspace.message(QDialog::tr("Replaced %1 with %2 on %3")
                               .arg(materialTitle(old->material()), materialTitle(fresh->material()),
                                    QString::fromStdString(counted(count, "face", "faces"))));
}

} // namespace brushwalk
