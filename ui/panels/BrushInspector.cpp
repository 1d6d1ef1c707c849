#include "ui/panels/BrushInspector.h"

#include "editor/document/Edits.h"
#include "editor/document/EntityEdits.h"
#include "editor/tools/Marks.h"
#include "editor/tools/ShownAxes.h"
#include "runtime/base/Text.h"
#include "runtime/sim/Body.h"
#include "ui/widgets/Theme.h"

namespace brushwalk {

BrushInspector::BrushInspector(Workspace& workspace) : m_workspace(workspace)
{
    m_contents->setObjectName("contents");
    m_collide->setObjectName("collide");

    m_form->addRow(m_title);
    m_form->addRow(m_shape);
    m_form->addRow(tr("Material"), m_material);
    m_form->addRow(tr("Corner"), m_corner);
    m_form->addRow(tr("Size"), m_size);
    m_form->addRow(tr("Acts as"), m_class);
    m_form->addRow(heading(tr("Contents")));
    m_form->addRow(m_contents);
    m_form->addRow(heading(tr("Collide flags")));
    m_form->addRow(m_collide);
    m_form->addRow(m_verdict);

    m_corner->setObjectName("corner");
    m_corner->setToolTip(tr("The lowest X, Y and Z of the selected brushes."));
    m_size->setObjectName("size");
    m_size->setToolTip(tr("Units along X, Y and Z. The corner stays where it is."));
    connect(m_corner, &VectorField::edited, this, [this](const Vec3& corner) {
        m_workspace.tools.transform(tr("Move"), Affine::moving(tidy(corner - shownAxes().lowCornerOf(m_box))));
        displayBox();
    });
    connect(m_size, &VectorField::edited, this, [this](const Vec3& size) {
        Bounds resized{m_box.min, m_box.min + size};
        resized = resized.moved(shownAxes().lowCornerOf(m_box) - shownAxes().lowCornerOf(resized));
        Affine resizing = Affine::fitting(m_box, resized);
        // Textures do not stretch, just as when a face is pushed: a taller wall has more bricks.
        resizing.carriesTextures = false;
        m_workspace.tools.transform(tr("Scale"), resizing);
        displayBox();
    });
    connect(&shownAxes(), &ShownAxes::changed, this, &BrushInspector::displayBox);

    m_class->setObjectName("class");
    m_class->setToolTip(tr("Makes the selected brushes one entity, or part of the static world again."));
    m_class->addItem(icon("brushwalk"), tr("world"), QString());
    for (const EntityClass& definition : entityClasses()) {
        if (definition.canBeBrushes()) {
            m_class->addItem(swatch(definition.color), QString::fromUtf8(definition.name),
                             QString::fromUtf8(definition.name));
            m_class->setItemData(m_class->count() - 1, QString::fromUtf8(definition.help), Qt::ToolTipRole);
        }
    }
    connect(m_class, &QComboBox::activated, this,
            [this] { setClassOfBrushes(m_workspace.document, m_class->currentData().toString().toStdString()); });
    connect(m_contents, &FlagsField::toggled, this,
            [this](Contents flag, bool ticked) { setContentsFlag(m_workspace.document, flag, ticked); });
    connect(m_collide, &FlagsField::toggled, this,
            [this](Collide flag, bool ticked) { setCollideFlag(m_workspace.document, flag, ticked); });
}

void BrushInspector::display(std::span<const Brush* const> brushes)
{
    const Map& map = m_workspace.document.map();
    Bounds bounds = Bounds::none();
    Contents contentsOfAll = ~0U;
    Contents contentsOfAny = 0;
    Collide collideOfAll = ~0U;
    Collide collideOfAny = 0;
    for (const Brush* brush : brushes) {
        bounds.include(map.boundsOf(brush->id).value_or(Bounds::none()));
        contentsOfAll &= brush->contents;
        contentsOfAny |= brush->contents;
        collideOfAll &= map.collideOf(*brush);
        collideOfAny |= map.collideOf(*brush);
    }
    m_contents->display(contentsOfAll, contentsOfAny);
    m_collide->display(collideOfAll, collideOfAny);

    const Brush& first = *brushes.front();
    const Entity* const owner = map.entity(first.owner);
    const QString ownerText =
        owner != nullptr ? tr(" of %1 %2").arg(QString::fromStdString(owner->className)).arg(owner->id) : QString();
    m_title->setText(brushes.size() == 1 ? tr("Brush %1").arg(first.id) + ownerText
                                         : tr("%1 brushes").arg(brushes.size()));
    m_shape->setText(bounds.isNone() ? tr("It %1.").arg(QString::fromUtf8(describe(first.shape.fault()))) : QString());
    m_form->setRowVisible(m_shape, bounds.isNone());
    m_box = bounds;
    displayBox();
    std::set<std::string> materials;
    for (const Brush* brush : brushes) {
        for (const Face& face : brush->shape.faces()) {
            materials.insert(face.material);
        }
    }
    m_material->display(materials);
    m_verdict->setText(verdictOn(brushes));
    displayClass(brushes);
}

void BrushInspector::displayBox()
{
    m_corner->setEnabled(!m_box.isNone());
    m_size->setEnabled(!m_box.isNone());
    m_corner->display(m_box.isNone() ? Vec3{0} : shownAxes().lowCornerOf(m_box));
    m_size->display(m_box.isNone() ? Vec3{0} : m_box.size());
}

void BrushInspector::displayClass(std::span<const Brush* const> brushes)
{
    const Map& map = m_workspace.document.map();
    std::set<std::string> names;
    for (const Brush* brush : brushes) {
        names.insert(map.roleOf(*brush) == Role::WorldPart ? "" : lowerCase(map.entity(brush->owner)->className));
    }
    const QString name = QString::fromStdString(*names.begin());
    m_class->setPlaceholderText(names.size() == 1 ? name : tr("several"));
    m_class->setCurrentIndex(names.size() == 1 ? m_class->findData(name) : -1);
}

QString BrushInspector::verdictOn(std::span<const Brush* const> brushes) const
{
    const Body body(m_workspace.document.world(), m_workspace.document.map().player());
    const auto blocking =
        std::ranges::count_if(brushes, [&](const Brush* brush) { return body.isBlockedBy(brush->id); });
    if (blocking == std::ssize(brushes)) {
        return tr("Blocks the player.");
    }
    return blocking == 0 ? tr("The player passes through.") : tr("%1 of these block the player.").arg(blocking);
}

} // namespace brushwalk
