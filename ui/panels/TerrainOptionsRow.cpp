#include "ui/panels/OptionRow.h"

#include <QButtonGroup>

namespace brushwalk {

QWidget* terrainRow(ToolBox& tools)
{
    using Mode = TerrainOptions::Mode;
    auto* row = new OptionRow(QWidget::tr("Terrain"));
    const auto change = [&tools](auto TerrainOptions::* option, auto value) {
        TerrainOptions options = tools.bench().terrain;
        options.*option = value;
        tools.setTerrain(options);
    };
    auto* strip = new QHBoxLayout(row->add({}, "terrainModes", new QWidget));
    strip->setContentsMargins({});
    strip->setSpacing(0);
    auto* modes = new QButtonGroup(row);
    // In the order of the modes.
    for (const QString& title : {QWidget::tr("New"), QWidget::tr("Raise"), QWidget::tr("Lower"), QWidget::tr("Smooth"),
                                 QWidget::tr("Flatten"), QWidget::tr("Hole"), QWidget::tr("Paint")}) {
        const auto index = static_cast<int>(modes->buttons().size());
        auto* button = new QToolButton;
        button->setObjectName("terrain-" + QString::fromUtf8(terrainModeNames.at(index)));
        button->setText(title);
        button->setCheckable(true);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        modes->addButton(button, index);
        strip->addWidget(button);
    }
    NumberField* const radius = row->add(QWidget::tr("Radius"), "terrainRadius", new NumberField({}, 16), 8);
    NumberField* const strength = row->add(QWidget::tr("Strength"), "terrainStrength", new NumberField("%", 10), 9);
    NumberField* const cell = row->add(QWidget::tr("Cell"), "terrainCell", new NumberField({}, 8), 8);
    for (NumberField* field : {radius, strength, cell}) {
        field->parentWidget()->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    }
    cell->setToolTip(QWidget::tr("The width of a new terrain's cells, in units."));
    QObject::connect(modes, &QButtonGroup::idClicked, row, [change](int index) {
        commitFocusedField();
        change(&TerrainOptions::mode, static_cast<Mode>(index));
    });
    QObject::connect(radius, &NumberField::edited, row,
                     [change](double units) { change(&TerrainOptions::radius, units); });
    QObject::connect(strength, &NumberField::edited, row,
                     [change](double percent) { change(&TerrainOptions::strength, percent / 100); });
    QObject::connect(cell, &NumberField::edited, row, [change](double units) { change(&TerrainOptions::cell, units); });

    const auto showMode = [=, &tools] {
        const Map& map = tools.bench().document.map();
        const Mode mode = tools.bench().terrain.modeIn(map);
        modes->button(static_cast<int>(mode))->setChecked(true);
        for (QAbstractButton* button : modes->buttons()) {
            button->setEnabled(button->isChecked() || map.terrainTileCount() > 0);
        }
        radius->parentWidget()->setVisible(mode != Mode::Draw);
        strength->parentWidget()->setVisible(mode != Mode::Draw && mode != Mode::Hole);
        cell->parentWidget()->setVisible(mode == Mode::Draw);
    };
    QObject::connect(&tools, &ToolBox::feedbackChanged, row, showMode);
    QObject::connect(&tools, &ToolBox::toolChanged, row, [=, &tools] {
        radius->display(tools.bench().terrain.radius);
        strength->display(tools.bench().terrain.strength * 100);
        cell->display(tools.bench().terrain.cell);
    });
    return row;
}

} // namespace brushwalk
