#pragma once

#include "ui/materials/MaterialField.h"
#include "ui/widgets/WrappingLabel.h"

namespace brushwalk {

/// The flags and material of every selected brush at once.
class BrushInspector : public QWidget {
    Q_OBJECT

public:
    explicit BrushInspector(Workspace& workspace);
    /// The list must not be empty.
    void display(std::span<const Brush* const> brushes);

private:
    void displayBox();
    void displayClass(std::span<const Brush* const> brushes);
    QString verdictOn(std::span<const Brush* const> brushes) const;

    Workspace& m_workspace;
    Bounds m_box = Bounds::none();
    QFormLayout* m_form = compactForm(this);
    VectorField* m_corner = new VectorField;
    VectorField* m_size = new VectorField(VectorField::Kind::Extents);
    QLabel* m_title = heading({});
    QLabel* m_shape = new WrappingLabel;
    ChoiceField* m_class = new ChoiceField({});
    MaterialField* m_material = selectionMaterialField(m_workspace, "brushMaterial");
    FlagsField* m_contents = new FlagsField(contentsFlags());
    FlagsField* m_collide = new FlagsField(brushCollideFlags());
    QLabel* m_verdict = new WrappingLabel;
};

} // namespace brushwalk
