#include "ui/panels/LookFields.h"

#include "editor/formats/AssetAccess.h"
#include "runtime/base/Paths.h"
#include "ui/widgets/Dialogs.h"

#include <QColorDialog>
#include <QToolTip>

namespace brushwalk {
namespace {

void layOut(QWidget* field, QWidget* text, QWidget* button)
{
    auto* layout = new QHBoxLayout(field);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    layout->addWidget(text, 1);
    layout->addWidget(button);
    field->setFocusProxy(text);
}

} // namespace

ColorField::ColorField()
{
    layOut(this, m_text, m_swatch);
    m_swatch->setToolTip(tr("Choose a colour"));
    connect(m_text, &TextField::edited, this, [this](const QString& typed) {
        const QColor color = QColor::fromString(typed.trimmed());
        if (!color.isValid()) {
            QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                               tr("Not changed: write a colour as #ffd9a0, or by its name"), this);
        }
        take(color);
    });
    m_text->selectOnClick();
    connect(m_swatch, &QToolButton::clicked, this,
            [this] { take(QColorDialog::getColor(QColor(m_color.red, m_color.green, m_color.blue), this)); });
}

void ColorField::display(Color color)
{
    m_color = color;
    const QColor shown(color.red, color.green, color.blue);
    QPixmap swatch(16, 16);
    swatch.fill(shown);
    m_swatch->setIcon(swatch);
    m_text->display(shown.name());
}

void ColorField::take(const QColor& color)
{
    const auto byteOf = [](int channel) { return static_cast<std::uint8_t>(channel); };
    if (color.isValid()) {
        emit edited({byteOf(color.red()), byteOf(color.green()), byteOf(color.blue())});
    } else {
        display(m_color);
    }
}

AssetField::AssetField(Kind kind)
{
    m_text->setPlaceholderText(tr("none"));
    layOut(this, m_text, textButton("browse", "…", [this, kind] {
               const std::array questions{std::pair(tr("Choose a Model"), tr("Models (*.glb *.gltf *.obj)")),
                                          std::pair(tr("Choose a Sound"), tr("Sounds (*.wav *.ogg *.opus)")),
                                          std::pair(tr("Choose a Prefab"), tr("Prefabs (*.bwmap)"))};
               const auto& [title, filter] = questions.at(static_cast<std::size_t>(kind));
               if (const auto path = askFileToOpen(this, title, m_folder, filter)) {
                   choose(*path);
               }
           }));
    connect(m_text, &TextField::edited, this, [this](const QString& typed) {
        choose(pathIn(m_folder.empty() ? folderOf("untitled") : m_folder, typed.trimmed().toStdString()));
    });
}

void AssetField::choose(const std::filesystem::path& path)
{
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored)) {
        allowAssets(m_folder, std::array{path});
    }
    emit edited(path);
}

void AssetField::display(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    m_folder = folder;
    m_text->display(QString::fromStdString(pathFrom(folder, path)));
}

} // namespace brushwalk
