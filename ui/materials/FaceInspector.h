#pragma once

#include "ui/materials/MaterialField.h"
#include "ui/materials/UvView.h"

#include <QTabBar>

namespace brushwalk {

/// The material, surface and alignment of every selected face at once; of patches, the materials alone. One face
/// gets the UV editor too.
class FaceInspector : public QWidget {
    Q_OBJECT

public:
    explicit FaceInspector(Workspace& workspace);
    // Neither may be called with an empty list.
    void display(const FaceSelection& faces);
    void display(std::span<const Patch* const> patches);
    void showUvEditor();

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class MixedField;

    MixedField* makeNumber(AlignmentNumber which, const char* name, const QString& toolTip, double step);
    QToolButton* makeButton(const char* name, const QString& toolTip, const std::function<Result<void>(Aligner)>& run);
    void addNumberRows();
    void addFittingRows();
    void addUvRows();
    /// In a dock that is too short for both, a switch chooses between the fields and the UV editor.
    void arrange();

    Workspace& m_workspace;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    QTabBar* m_pages = new QTabBar;
    MaterialField* m_material = selectionMaterialField(m_workspace, "material");
    MaterialField* m_second = new MaterialField(m_workspace.materials, "secondMaterial");
    UvView* m_uv = new UvView(m_workspace);
    ChoiceField* m_uvGuides = nullptr;
    ChoiceField* m_surface = new ChoiceField(surfaceNames);
    std::array<MixedField*, 5> m_numbers{};
    QCheckBox* m_asOne = new QCheckBox(tr("As one"));
    /// The widgets that do not apply to a face without a material.
    std::vector<QWidget*> m_aligning;
    bool m_hasFaces = false;
    bool m_hasUv = false;
    bool m_hasSecond = false;
    /// Pixels that a face's rows need besides the UV editor, and that the dock has.
    int m_fieldsHeight = 0;
    int m_room = 0;
};

/// Brings the Inspector to the front, with the UV editor in sight. Refused unless one face with a material is selected.
Result<void> showUvEditor(const Document& document, const QWidget& window);

} // namespace brushwalk
