#include "ui/materials/FaceInspector.h"

#include "editor/document/MaterialEdits.h"
#include "editor/document/TerrainEdits.h"
#include "ui/widgets/Theme.h"

#include <QDockWidget>
#include <QEvent>
#include <QScrollArea>

namespace brushwalk {
namespace {

constexpr int firstFaceRow = 3;
/// The last rows, which only one face has.
constexpr int uvRows = 2;
constexpr int uvPage = 1;
constexpr int usualUvPixels = 200;

bool hasUvEditor(const Map& map, const FaceSelection& faces)
{
    return faces.size() == 1 && !faceAt(map, *faces.begin()).material.empty();
}

QLayout* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(3);
    for (QWidget* widget : widgets) {
        row->addWidget(widget);
    }
    return row;
}

} // namespace

/// Blank but for the word "several" while the faces differ.
class FaceInspector::MixedField : public NumberField {
public:
    explicit MixedField(double step) : NumberField({}, step) {}

    bool isMixed() const { return value() == minimum(); }
    void display(std::optional<double> number)
    {
        lineEdit()->setPlaceholderText(number ? QString() : FaceInspector::tr("several"));
        NumberField::display(number.value_or(minimum()));
    }
    void stepBy(int steps) override
    {
        if (!isMixed()) {
            NumberField::stepBy(steps);
        }
    }

protected:
    QString textFromValue(double number) const override
    {
        return number == minimum() ? QString() : NumberField::textFromValue(number);
    }
};

FaceInspector::FaceInspector(Workspace& workspace) : m_workspace(workspace)
{
    setObjectName("faceInspector");
    m_surface->setObjectName("surface");
    m_surface->setToolTip(
        tr("A sky face shows the sky. A hidden one is not rendered in play, but keeps its collision."));
    m_surface->setPlaceholderText(tr("several"));
    connect(m_surface, &QComboBox::activated, this,
            [this](int index) { setSurface(m_workspace.document, static_cast<Surface>(index)); });
    m_pages->setObjectName("facePages");
    m_pages->addTab(tr("Fields"));
    m_pages->addTab(tr("UV Editor"));
    m_pages->setDrawBase(false);
    m_pages->setExpanding(false);
    m_pages->setUsesScrollButtons(false);
    m_pages->setFocusPolicy(Qt::TabFocus);
    connect(m_pages, &QTabBar::currentChanged, this, &FaceInspector::arrange);
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    top->addWidget(m_pages);
    m_form->addRow(top);
    m_form->addRow(tr("Material"), m_material);
    m_second->setToolTip(tr("What the terrain tool paints over the first material."));
    connect(m_second, &MaterialField::edited, this,
            [this](const std::string& material) { setSecondMaterial(m_workspace.document, material); });
    m_form->addRow(tr("Painted with"), m_second);
    m_form->addRow(tr("Surface"), m_surface);
    addNumberRows();
    addFittingRows();
    addUvRows();
    m_form->setRowVisible(m_second, false);
    m_fieldsHeight = m_form->minimumSize().height() - m_uv->minimumHeight();
}

void FaceInspector::addUvRows()
{
    constexpr std::array<std::string_view, 5> guides{"edges and trims", "edges", "halves", "quarters", "eighths"};
    m_uvGuides = new ChoiceField(guides);
    m_uvGuides->setObjectName("uvGuides");
    m_uvGuides->setToolTip(tr("The lines of the image that the face snaps to. Trims are the strips it is painted in."));
    connect(m_uvGuides, &QComboBox::activated, this, [this](int index) { m_uv->setParts((1 << index) / 2); });
    m_form->addRow(m_uv);
    m_form->addRow(tr("Snap to"), m_uvGuides);
}

FaceInspector::MixedField* FaceInspector::makeNumber(AlignmentNumber which, const char* name, const QString& toolTip,
                                                     double step)
{
    auto* field = new MixedField(step);
    field->setObjectName(name);
    field->setToolTip(toolTip);
    connect(field, &NumberField::edited, this, [this, field, which](double number) {
        if (const FaceSelection faces = m_workspace.document.focus().faces; !field->isMixed() && !faces.empty()) {
            m_workspace.tools.report(m_workspace.tools.aligner().set(which, number));
            display(faces);
        }
    });
    m_aligning.push_back(field);
    return m_numbers.at(static_cast<std::size_t>(which)) = field;
}

QToolButton* FaceInspector::makeButton(const char* name, const QString& toolTip,
                                       const std::function<Result<void>(Aligner)>& run)
{
    QToolButton* const button = textButton(name, {}, [this, run] {
        commitFocusedField();
        m_workspace.tools.report(run(m_workspace.tools.aligner()));
    });
    button->setIcon(icon(name));
    button->setToolTip(toolTip);
    button->setAccessibleName(toolTip);
    button->setFocusPolicy(Qt::TabFocus);
    m_aligning.push_back(button);
    return button;
}

void FaceInspector::addNumberRows()
{
    using enum AlignmentNumber;
    m_form->addRow(tr("Offset"), rowOf({makeNumber(OffsetU, "offsetU", tr("Texels across the image."), 1),
                                        makeNumber(OffsetV, "offsetV", tr("Texels down the image."), 1)}));
    m_form->addRow(tr("Scale"), rowOf({makeNumber(ScaleU, "scaleU", tr("Units per texel, across the image."), 0.125),
                                       makeNumber(ScaleV, "scaleV", tr("Units per texel, down the image."), 0.125)}));
    m_form->addRow(
        tr("Turn"),
        rowOf({makeNumber(Turn, "turn", tr("Degrees anticlockwise from upright."), 15),
               makeButton("flip-across", tr("Flip horizontally"), [](Aligner faces) { return faces.flip(0); }),
               makeButton("flip-down", tr("Flip vertically"), [](Aligner faces) { return faces.flip(1); }),
               makeButton("reset", tr("Reset: aligned to the world, one texel per unit"),
                          [](Aligner faces) { return faces.reset(); })}));
}

void FaceInspector::addFittingRows()
{
    const auto makeRepeats = [this](const char* name, const QString& toolTip) {
        auto* field = new NumberField("×");
        field->setObjectName(name);
        field->setToolTip(toolTip);
        field->display(1);
        m_aligning.push_back(field);
        return field;
    };
    NumberField* const across = makeRepeats("repeatsU", tr("How many images span the face from side to side."));
    NumberField* const down = makeRepeats("repeatsV", tr("How many images span the face from top to bottom."));
    QToolButton* const fit = makeButton(
        "fit", tr("Scale and slide the image to repeat this many times across the face"),
        [=, this](Aligner faces) { return faces.fit({across->value(), down->value()}, m_asOne->isChecked()); });
    fit->setText(tr("Fit"));
    fit->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_form->addRow(tr("Repeats"), rowOf({across, down, fit}));

    const auto makeJustify = [this](Justify side, const char* name, const QString& toolTip) {
        return makeButton(name, toolTip,
                          [this, side](Aligner faces) { return faces.justify(side, m_asOne->isChecked()); });
    };
    m_asOne->setObjectName("asOne");
    m_asOne->setToolTip(tr("Fit and justify over all the selected faces together, and not over each."));
    m_asOne->setFocusPolicy(Qt::TabFocus);
    m_aligning.push_back(m_asOne);
    m_form->addRow(tr("Justify"), rowOf({makeJustify(Justify::Left, "justify-left", tr("Left")),
                                         makeJustify(Justify::Right, "justify-right", tr("Right")),
                                         makeJustify(Justify::Top, "justify-top", tr("Top")),
                                         makeJustify(Justify::Bottom, "justify-bottom", tr("Bottom")),
                                         makeJustify(Justify::Centre, "justify-centre", tr("Centre")), m_asOne}));
}

void FaceInspector::display(const FaceSelection& faces)
{
    std::set<std::string> materials;
    std::set<Surface> surfaces;
    std::array<std::optional<double>, 5> shared;
    bool anyAligned = false;
    for (const FaceRef& which : faces) {
        const Face& face = faceAt(m_workspace.document.map(), which);
        materials.insert(face.material);
        surfaces.insert(face.surface);
        if (face.material.empty()) {
            continue;
        }
        const std::array numbers = alignmentNumbers(face, m_workspace.tools.bench().imageSizes);
        for (std::size_t index = 0; index < numbers.size(); ++index) {
            std::optional<double>& held = shared.at(index);
            const bool agrees = !anyAligned || (held && std::abs(*held - numbers.at(index)) < 1e-5);
            held = agrees ? std::optional(numbers.at(index)) : std::nullopt;
        }
        anyAligned = true;
    }
    m_title->setText(faces.size() == 1 ? tr("A face of brush %1").arg(faces.begin()->brush)
                                       : tr("%1 faces").arg(faces.size()));
    m_material->display(materials);
    m_surface->setCurrentIndex(surfaces.size() == 1 ? static_cast<int>(*surfaces.begin()) : -1);
    constexpr std::array<double, 5> plain{0, 0, 1, 1, 0};
    for (std::size_t index = 0; index < shared.size(); ++index) {
        m_numbers.at(index)->display(anyAligned ? shared.at(index) : plain.at(index));
    }
    for (QWidget* widget : m_aligning) {
        widget->setEnabled(anyAligned);
    }
    m_hasFaces = true;
    m_hasSecond = false;
    m_hasUv = hasUvEditor(m_workspace.document.map(), faces);
    if (m_hasUv) {
        m_uv->display(*faces.begin());
    }
    arrange();
}

void FaceInspector::display(std::span<const Patch* const> patches)
{
    std::set<std::string> materials;
    std::ranges::transform(patches, std::inserter(materials, materials.end()), &Patch::material);
    std::set<std::string> seconds;
    std::int64_t cells = 0;
    for (const Patch* patch : patches) {
        if (patch->terrain) {
            seconds.insert(patch->terrain->secondMaterial);
            cells += std::ssize(patch->terrain->holes);
        }
    }
    if (std::ranges::all_of(patches, [](const Patch* patch) { return patch->terrain.has_value(); })) {
        m_title->setText(tr("Terrain of %L1 cells").arg(cells));
    } else {
        m_title->setText(patches.size() == 1 ? tr("Patch %1").arg(patches.front()->id)
                                             : tr("%1 patches").arg(patches.size()));
    }
    if (!seconds.empty()) {
        m_second->display(seconds);
    }
    m_material->display(materials);
    m_hasFaces = false;
    m_hasSecond = !seconds.empty();
    m_hasUv = false;
    arrange();
}

void FaceInspector::arrange()
{
    const bool hasPages = m_hasUv && m_room < m_fieldsHeight + usualUvPixels;
    const bool isUvAlone = hasPages && m_pages->currentIndex() == uvPage;
    m_pages->setVisible(hasPages);
    m_form->setRowVisible(m_material, !isUvAlone);
    m_form->setRowVisible(m_second, m_hasSecond);
    const int firstUvRow = m_form->rowCount() - uvRows;
    for (int row = firstFaceRow; row < m_form->rowCount(); ++row) {
        m_form->setRowVisible(row, row < firstUvRow ? m_hasFaces && !isUvAlone : m_hasUv && hasPages == isUvAlone);
    }
    const QMargins margins = m_form->contentsMargins();
    const int taken = m_pages->sizeHint().height() + m_uvGuides->sizeHint().height() + 2 * m_form->verticalSpacing() +
                      margins.top() + margins.bottom();
    m_uv->setMinimumHeight(isUvAlone ? std::max(m_room - taken, usualUvPixels / 2) : usualUvPixels);
}

void FaceInspector::showUvEditor()
{
    m_pages->setCurrentIndex(uvPage);
}

void FaceInspector::showEvent(QShowEvent* /*event*/)
{
    for (QWidget* above = parentWidget(); above != nullptr; above = above->parentWidget()) {
        if (qobject_cast<QScrollArea*>(above) != nullptr) {
            above->installEventFilter(this);
            m_room = above->height();
            arrange();
            return;
        }
    }
}

bool FaceInspector::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        m_room = static_cast<QWidget*>(watched)->height();
        arrange();
    }
    return false;
}

Result<void> showUvEditor(const Document& document, const QWidget& window)
{
    if (!hasUvEditor(document.map(), document.focus().faces)) {
        return refusal("Shift+click one face that has a material first");
    }
    auto* const dock = window.findChild<QDockWidget*>("Inspector");
    dock->show();
    dock->raise();
    dock->findChild<FaceInspector*>()->showUvEditor();
    return {};
}

} // namespace brushwalk
