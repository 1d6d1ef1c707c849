#include "ui/views/FilterBar.h"

#include "editor/tools/ShownAxes.h"
#include "editor/tools/Storeys.h"
#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"
#include "ui/widgets/NoticeBar.h"

#include <QPushButton>

namespace brushwalk {
namespace {

QString hiddenKindsText(const ViewFilter& filter)
{
    QStringList kinds;
    for (const auto& [name, flag, help] : contentsFlags().flags) {
        if ((filter.contents & flag) != 0) {
            kinds.append(QString::fromUtf8(name));
        }
    }
    for (const auto& [isHidden, name] : {std::pair(filter.volumes, QWidget::tr("volumes")),
                                         {filter.models, QWidget::tr("models")},
                                         {filter.markers, QWidget::tr("point entities")},
                                         {filter.section.has_value(), QWidget::tr("all outside the section")}}) {
        if (isHidden) {
            kinds.append(name);
        }
    }
    for (const std::set<std::string>* names : {&filter.classes, &filter.materials}) {
        std::ranges::transform(*names, std::back_inserter(kinds), &QString::fromStdString);
    }
    return QWidget::tr("Hidden: %1").arg(kinds.join(", "));
}

/// Converts a section between our axes and the shown ones, either way.
Section restatedSection(const Section& section, bool toShown)
{
    const Vec3 way =
        toShown ? shownAxes().toShown(axisVector(section.axis)) : shownAxes().fromShown(axisVector(section.axis));
    const int axis = dominantAxis(way);
    return way[axis] > 0 ? Section{axis, section.low, section.high} : Section{axis, -section.high, -section.low};
}

QWidget* makeSectionFields(Workspace& workspace)
{
    constexpr std::array<std::string_view, 3> shownNames{"X", "Y", "Z"};
    auto* fields = new QWidget;
    auto* axis = new ChoiceField(shownNames);
    auto* low = new NumberField({}, 16);
    auto* high = new NumberField({}, 16);
    axis->setObjectName("sectionAxis");
    axis->setFocusPolicy(Qt::NoFocus);
    low->setObjectName("sectionLow");
    high->setObjectName("sectionHigh");
    for (NumberField* field : {low, high}) {
        field->setMinimumWidth(9 * field->fontMetrics().horizontalAdvance('0'));
    }
    auto* layout = new QHBoxLayout(fields);
    layout->setContentsMargins(0, 0, 8, 0);
    for (QWidget* part : std::initializer_list<QWidget*>{new QLabel(QWidget::tr("Section")), axis, low,
                                                         new QLabel(QWidget::tr("to")), high}) {
        layout->addWidget(part);
    }

    const auto display = [=, &workspace] {
        const std::optional<Section>& section = workspace.document.filter().section;
        fields->setVisible(section.has_value());
        const Section shown = restatedSection(section.value_or(Section()), true);
        axis->setCurrentIndex(shown.axis);
        low->display(shown.low);
        high->display(shown.high);
    };
    const auto set = [&workspace, display](const Section& section) {
        std::ignore =
            workspace.commands.run({"setSection", {static_cast<double>(section.axis), section.low, section.high}});
        display();
    };
    // An end that is typed past the other takes that along.
    const auto setEnd = [&workspace, set](bool isLow, double value) {
        if (const std::optional<Section>& section = workspace.document.filter().section) {
            Section shown = restatedSection(*section, true);
            const double thickness = shown.high - shown.low;
            (isLow ? shown.low : shown.high) = value;
            if (shown.low >= shown.high) {
                (isLow ? shown.high : shown.low) = isLow ? value + thickness : value - thickness;
            }
            set(restatedSection(shown, false));
        }
    };
    QObject::connect(low, &NumberField::edited, fields, [setEnd](double value) { setEnd(true, value); });
    QObject::connect(high, &NumberField::edited, fields, [setEnd](double value) { setEnd(false, value); });
    QObject::connect(axis, &QComboBox::activated, fields, [&workspace, set](int index) {
        set(sectionInSight(workspace.tools.bench(), shownAxes().counterpartOf(index)));
    });
    QObject::connect(&workspace.document, &Document::filterChanged, fields, display);
    QObject::connect(&shownAxes(), &ShownAxes::changed, fields, display);
    return fields;
}

} // namespace

QWidget* makeFilterBar(Workspace& workspace)
{
    auto* bar = new QFrame;
    bar->setObjectName("filterBar");
    auto* text = new QLabel;
    text->setObjectName("hiddenKinds");
    auto* clear = new QPushButton(QWidget::tr("Clear Filters"));
    clear->setObjectName("clearFiltersButton");
    clear->setFocusPolicy(Qt::TabFocus);
    layOutAsNotice(*bar, text, {clear});
    text->setWordWrap(false);
    static_cast<QBoxLayout*>(bar->layout())->insertWidget(0, makeSectionFields(workspace));
    QObject::connect(clear, &QPushButton::clicked, bar,
                     [&workspace] { std::ignore = workspace.commands.run({"clearFilters"}); });
    const auto display = [&workspace, bar, text] {
        const ViewFilter& filter = workspace.document.filter();
        text->setText(hiddenKindsText(filter));
        text->setToolTip(plainToolTip(text->text()));
        bar->setVisible(!filter.isEmpty() && !workspace.isPlaying());
    };
    QObject::connect(&workspace.document, &Document::filterChanged, bar, display);
    QObject::connect(&workspace, &Workspace::playingChanged, bar, display);
    return bar;
}

} // namespace brushwalk
