#include "ui/files/PlanDialog.h"

#include "ui/widgets/Dialogs.h"
#include "ui/widgets/Fields.h"

#include <QDialog>
#include <QDialogButtonBox>

namespace brushwalk {
namespace {

constexpr QSize previewSize{360, 260};

QPixmap previewOf(const FloorPlan& plan)
{
    QImage image(plan.columns, plan.rows, QImage::Format_RGB32);
    const double tallest = plan.tallest();
    for (int row = 0; row < plan.rows; ++row) {
        for (int column = 0; column < plan.columns; ++column) {
            const double height = plan.heightAt({column, row});
            const int grey = height > 0 ? static_cast<int>(190 - 120 * height / tallest) : 236;
            image.setPixel(column, row, qRgb(grey, grey, grey + 6));
        }
    }
    for (const auto& [cells, className] : {std::pair(&plan.starts, "spawn"), {&plan.goals, "goal"}}) {
        const Color color = entityClassNamed(className).color;
        for (const FloorPlan::Cell& cell : *cells) {
            image.setPixel(cell.column, cell.row, qRgb(color.red, color.green, color.blue));
        }
    }
    const bool shrinks = plan.columns > previewSize.width() || plan.rows > previewSize.height();
    return QPixmap::fromImage(
        image.scaled(previewSize, Qt::KeepAspectRatio, shrinks ? Qt::SmoothTransformation : Qt::FastTransformation));
}

QDoubleSpinBox* lengthField(const char* name, double length, double longest)
{
    auto* field = new QDoubleSpinBox;
    field->setObjectName(name);
    field->setDecimals(length == std::floor(length) ? 0 : 3);
    field->setRange(leastPlanLength, longest);
    field->setSingleStep(16);
    field->setSuffix(QDialog::tr(" units"));
    field->setValue(length);
    return field;
}

} // namespace

std::optional<PlanOptions> askPlanOptions(QWidget* parent, const std::filesystem::path& file, const FloorPlan& plan)
{
    QDialog dialog(parent);
    dialog.setObjectName("floorPlan");
    dialog.setWindowTitle(QDialog::tr("Import %1").arg(toQString(file.filename())));
    auto* preview = new QLabel;
    preview->setAlignment(Qt::AlignCenter);
    preview->setMinimumSize(previewSize);
    preview->setPixmap(previewOf(plan));
    QDoubleSpinBox* const cellSize =
        lengthField("cellSize", usualCellSize(plan), std::floor(worldLimit / std::max(plan.columns, plan.rows)));
    QDoubleSpinBox* const height = lengthField("height", usualHeight(plan), worldLimit);
    height->setToolTip(QDialog::tr("Of the tallest wall. The others are in proportion."));
    auto* inverted = new QCheckBox(QDialog::tr("Swap walls and floor"));
    inverted->setObjectName("inverted");
    QLabel* const summary = remark();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(QDialog::tr("Import"), QDialogButtonBox::AcceptRole);

    auto* form = new QFormLayout(&dialog);
    form->addRow(preview);
    form->addRow(QDialog::tr("&Cell size"), cellSize);
    form->addRow(QDialog::tr("Wall &height"), height);
    form->addRow(QString(), inverted);
    form->addRow(summary);
    form->addRow(buttons);

    const auto summarise = [&] {
        const Vec3 player = Player().box().size();
        summary->setText(QDialog::tr("%1 × %2 cells make %3 × %4 units.\nThe player is %5 wide and %6 tall.")
                             .arg(plan.columns)
                             .arg(plan.rows)
                             .arg(plan.columns * cellSize->value())
                             .arg(plan.rows * cellSize->value())
                             .arg(player.x)
                             .arg(player.y));
    };
    summarise();
    QObject::connect(cellSize, &QDoubleSpinBox::valueChanged, summary, summarise);
    QObject::connect(inverted, &QCheckBox::toggled, preview,
                     [&](bool on) { preview->setPixmap(on ? previewOf(plan.inverted()) : previewOf(plan)); });
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    cellSize->setFocus();
    cellSize->selectAll();
    if (dialog.exec() != QDialog::Accepted) {
        return std::nullopt;
    }
    return PlanOptions{cellSize->value(), height->value(), inverted->isChecked()};
}

} // namespace brushwalk
