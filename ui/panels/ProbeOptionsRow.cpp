#include "ui/panels/OptionRow.h"

#include <QMenu>

namespace brushwalk {
namespace {

constexpr std::array<std::string_view, 3> probeShapeNames{"Ray", "Box", "Sphere"};

template <typename Change>
void changeProbe(ToolBox& tools, const Change& change)
{
    ProbeOptions probe = tools.bench().probe;
    change(probe);
    tools.setProbe(probe);
}

/// It names the flags that are set, and opens a menu of them all.
QPushButton* flagsButton(ToolBox& tools, const FlagSet& set, std::uint32_t Filter::* mask)
{
    auto* button = new QPushButton;
    button->setFocusPolicy(Qt::NoFocus);
    button->setMenu(new QMenu(button));
    for (const Flag& flag : set.flags) {
        QAction* const action =
            button->menu()->addAction(QString::fromUtf8(flag.name), button, [&tools, mask, bit = flag.bit] {
                changeProbe(tools, [&](ProbeOptions& probe) { probe.filter.*mask ^= bit; });
            });
        action->setCheckable(true);
        action->setData(flag.bit);
    }
    QObject::connect(&tools, &ToolBox::toolChanged, button, [&tools, &set, mask, button] {
        const std::uint32_t bits = tools.bench().probe.filter.*mask;
        button->setText(
            button->fontMetrics().elidedText(QString::fromStdString(set.describe(bits)), Qt::ElideRight, 170));
        for (QAction* action : button->menu()->actions()) {
            action->setChecked((bits & action->data().toUInt()) != 0);
        }
    });
    return button;
}

} // namespace

QWidget* probeRow(ToolBox& tools)
{
    auto* row = new OptionRow(QWidget::tr("Probe"));
    ChoiceField* const shape = row->add({}, "probeShape", new ChoiceField(probeShapeNames));
    VectorField* const size =
        row->add(QWidget::tr("Size"), "probeSize", new VectorField(VectorField::Kind::Extents), 24);
    NumberField* const radius = row->add(QWidget::tr("Radius"), "probeRadius", new NumberField, 8);
    row->add(QWidget::tr("Contents"), "probeContents", flagsButton(tools, contentsFlags(), &Filter::contents));
    row->add(QWidget::tr("Collide"), "probeCollide", flagsButton(tools, queryCollideFlags(), &Filter::collide));
    MaskField* const userFlags = row->add(QWidget::tr("User flags"), "probeUserFlags", new MaskField);
    shape->setFocusPolicy(Qt::NoFocus);
    userFlags->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    userFlags->setFixedWidth(13 * row->fontMetrics().horizontalAdvance('0'));
    row->addButton(QWidget::tr("As the Player"), "probeAsPlayer",
                   [&tools] { tools.setProbe(ProbeOptions::like(tools.bench().document.map().player())); });
    QObject::connect(shape, &QComboBox::activated, row, [&tools](int index) {
        changeProbe(tools, [&](ProbeOptions& probe) { probe.shape = static_cast<ProbeOptions::Shape>(index); });
    });
    QObject::connect(size, &VectorField::edited, row, [&tools](const Vec3& units) {
        changeProbe(tools, [&](ProbeOptions& probe) { probe.size = units; });
    });
    QObject::connect(radius, &NumberField::edited, row, [&tools](double units) {
        changeProbe(tools, [&](ProbeOptions& probe) { probe.radius = units; });
    });
    QObject::connect(userFlags, &MaskField::maskEdited, row, [&tools](std::optional<std::uint32_t> bits) {
        changeProbe(tools,
                    [&](ProbeOptions& probe) { probe.filter.userFlags = bits.value_or(probe.filter.userFlags); });
        tools.report(bits ? Result<void>() : refusal(MaskField::advice));
    });
    QObject::connect(&tools, &ToolBox::toolChanged, row, [=, &tools] {
        const ProbeOptions& probe = tools.bench().probe;
        shape->setCurrentIndex(static_cast<int>(probe.shape));
        size->display(probe.size);
        radius->display(probe.radius);
        userFlags->display(probe.filter.userFlags);
        size->parentWidget()->setVisible(probe.shape == ProbeOptions::Shape::Box);
        radius->parentWidget()->setVisible(probe.shape == ProbeOptions::Shape::Sphere);
    });
    return row;
}

} // namespace brushwalk
