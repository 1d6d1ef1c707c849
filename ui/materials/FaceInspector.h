#pragma once

#include "ui/materials/MaterialField.h"
#include "ui/materials/UvView.h"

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

private:
    class MixedField;

    MixedField* makeNumber(AlignmentNumber which, const char* name, const QString& toolTip, double step);
    QToolButton* makeButton(const char* name, const QString& toolTip, const std::function<Result<void>(Aligner)>& run);
    void addNumberRows();
    void addFittingRows();
    void addUvRows();
    void showAlignment(bool shown);

    Workspace& m_workspace;
    QFormLayout* m_form = compactForm(this);
    QLabel* m_title = heading({});
    MaterialField* m_material = selectionMaterialField(m_workspace, "material");
    MaterialField* m_second = new MaterialField(m_workspace.materials, "secondMaterial");
    UvView* m_uv = new UvView(m_workspace);
    ChoiceField* m_uvGuides = nullptr;
    ChoiceField* m_surface = new ChoiceField(surfaceNames);
    std::array<MixedField*, 5> m_numbers{};
    QCheckBox* m_asOne = new QCheckBox(tr("As one"));
    /// The widgets that do not apply to a face without a material.
    std::vector<QWidget*> m_aligning;
};

/// Brings the Inspector to the front, scrolled to the UV editor. Refused unless one face with a material is selected.
Result<void> showUvEditor(const Document& document, const QWidget& window);

} // namespace brushwalk
