#include "ui/materials/MaterialField.h"

#include "ui/materials/Thumbnails.h"
#include "ui/widgets/Dialogs.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QDockWidget>
#include <QPainter>

namespace brushwalk {

class MaterialField::Picture : public QAbstractButton {
public:
    Picture(const LiveMaterials& materials, const std::set<std::string>& shown)
        : m_thumbnails(new Thumbnails(materials, this)), m_shown(shown)
    {
        setFixedSize(46, 46);
        setFocusPolicy(Qt::NoFocus);
        connect(m_thumbnails, &Thumbnails::arrived, this, qOverload<>(&QWidget::update));
    }

protected:
    /// With several materials, the first four share the picture.
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const int side = m_shown.size() == 1 ? width() : width() / 2;
        int place = 0;
        for (auto name = m_shown.begin(); name != m_shown.end() && place < 4; ++name, ++place) {
            m_thumbnails->paint(painter, {place % 2 * side, place / 2 * side, side, side}, *name);
        }
    }

private:
    Thumbnails* m_thumbnails;
    const std::set<std::string>& m_shown;
};

MaterialField::MaterialField(const LiveMaterials& materials, const char* name)
    : m_materials(materials), m_picture(new Picture(materials, m_shown))
{
    m_name->setObjectName(name);
    m_about->setWordWrap(false);
    m_about->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->setVerticalSpacing(1);
    layout->addWidget(m_picture, 0, 0, 2, 1);
    layout->addWidget(m_name, 0, 1);
    layout->addWidget(m_about, 1, 1);

    auto* completer = new QCompleter(m_names, this);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    m_name->setCompleter(completer);
    connect(completer, qOverload<const QString&>(&QCompleter::activated), this, [this](const QString& chosen) {
        m_name->display(chosen);
        m_name->clearFocus();
        emit edited(material());
    });
    const auto listNames = [this] {
        QStringList names;
        for (const MaterialLibrary::Entry& entry : m_materials.library().entries()) {
            names.append(QString::fromStdString(entry.name));
        }
        m_names->setStringList(names);
        describe();
    };
    connect(&materials, &LiveMaterials::changed, this, listNames);
    listNames();
    connect(m_name, &TextField::edited, this, [this] { emit edited(material()); });
    connect(m_picture, &QAbstractButton::clicked, this, &MaterialField::pictureClicked);
}

void MaterialField::display(const std::set<std::string>& names)
{
    m_shown = names;
    m_name->display(names.size() == 1 ? QString::fromStdString(*names.begin()) : QString());
    m_name->setPlaceholderText(names.size() > 1 ? tr("several") : tr("none"));
    m_picture->update();
    describe();
}

void MaterialField::describe()
{
    const MaterialLibrary& library = m_materials.library();
    if (m_shown.size() != 1) {
        m_about->setText(tr("%1 materials").arg(m_shown.size()));
    } else if (const std::string& name = *m_shown.begin(); name.empty()) {
        m_about->setText(tr("The world's grid"));
    } else if (const MaterialLibrary::Entry* entry = library.find(name); entry == nullptr || !library.has(name)) {
        m_about->setText(entry == nullptr ? tr("Missing: no source has it") : tr("Its image cannot be read"));
    } else {
        m_about->setText(tr("%1 × %2  ·  %3")
                             .arg(library.sizeOf(name).x)
                             .arg(library.sizeOf(name).y)
                             .arg(entry->source.empty() ? tr("built in") : toQString(entry->source.filename())));
    }
}

MaterialField* selectionMaterialField(Workspace& workspace, const char* name)
{
    auto* field = new MaterialField(workspace.materials, name);
    field->setToolTip(MaterialField::tr("Type a name, or click the picture to choose in the Materials dock."));
    QObject::connect(field, &MaterialField::edited, &workspace.tools, &ToolBox::applyMaterial);
    QObject::connect(field, &MaterialField::pictureClicked, field, [field] { showMaterialsDock(*field); });
    return field;
}

void showMaterialsDock(const QWidget& within)
{
    const QWidget* top = &within;
    // A floating dock is a window of its own.
    while (top->parentWidget() != nullptr) {
        top = top->parentWidget();
    }
    if (auto* dock = top->findChild<QDockWidget*>("Materials")) {
        dock->show();
        dock->raise();
    }
}

} // namespace brushwalk
