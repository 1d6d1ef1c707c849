#include "ui/widgets/Fields.h"

#include "editor/tools/ShownAxes.h"
#include "runtime/map/Text.h"
#include "ui/widgets/Theme.h"
#include "ui/widgets/WrappingLabel.h"

#include <QKeyEvent>
#include <QScrollArea>

namespace brushwalk {
namespace {

constexpr int shownDecimals = 5;

QString mixedText()
{
    return NumberField::tr("mixed");
}

} // namespace

NumberField::NumberField(const QString& unit, double step)
{
    QLocale plain = QLocale::c();
    plain.setNumberOptions(QLocale::OmitGroupSeparator | QLocale::RejectGroupSeparator);
    setLocale(plain);
    setDecimals(shownDecimals);
    // The range is left open: a spin box drops keystrokes that would exceed it, and would read 200 as 20.
    setRange(-1e300, 1e300);
    setSingleStep(step);
    setSuffix(unit.isEmpty() || unit == "°" ? unit : " " + unit);
    setKeyboardTracking(false);
    setButtonSymbols(NoButtons);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &QDoubleSpinBox::valueChanged, this, &NumberField::edited);
}

void NumberField::display(double number)
{
    const QSignalBlocker blocker(*this);
    setSpecialValueText(std::isnan(number) ? mixedText() : QString());
    setValue(std::isnan(number) ? minimum() : number);
    QFont slanted = font();
    slanted.setItalic(std::isnan(number));
    setFont(slanted);
}

void NumberField::stepBy(int steps)
{
    if (specialValueText().isEmpty()) {
        QDoubleSpinBox::stepBy(steps);
    }
}

QString NumberField::textFromValue(double number) const
{
    return QString::fromStdString(readable(number, shownDecimals));
}

QValidator::State NumberField::validate(QString& text, int& position) const
{
    return QDoubleSpinBox::validate(text.replace(',', '.'), position);
}

void NumberField::wheelEvent(QWheelEvent* event)
{
    if (hasFocus()) {
        QDoubleSpinBox::wheelEvent(event);
    } else {
        event->ignore();
    }
}

void NumberField::keyPressEvent(QKeyEvent* event)
{
    if (text() == specialValueText()) {
        // What is typed replaces the word.
        selectAll();
    }
    QDoubleSpinBox::keyPressEvent(event);
    // With the focus still here, Ctrl+Z would undo the typing and not the edit.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        clearFocus();
    }
}

QSize NumberField::minimumSizeHint() const
{
    return {fontMetrics().horizontalAdvance("-00000" + suffix()) + 8, QDoubleSpinBox::minimumSizeHint().height()};
}

VectorField::VectorField(Kind kind) : m_kind(kind)
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (int axis = 0; axis < 3; ++axis) {
        auto* part = new NumberField;
        part->setAccessibleName(QChar('X' + axis));
        connect(part, &NumberField::edited, this, [this, axis](double number) {
            Vec3 shown = shownValue();
            shown[axis] = number;
            m_vector = m_kind == Kind::Fixed
                           ? shown
                           : (m_kind == Kind::Extents ? shownAxes().reordered(shown) : shownAxes().fromShown(shown));
            emit edited(Vec3(m_vector));
        });
        layout->addWidget(part);
        m_parts.at(axis) = part;
    }
    connect(&shownAxes(), &ShownAxes::changed, this, [this] { display(m_vector); });
}

Vec3 VectorField::shownValue() const
{
    if (m_kind == Kind::Fixed) {
        return m_vector;
    }
    return m_kind == Kind::Extents ? shownAxes().reordered(m_vector) : shownAxes().toShown(m_vector);
}

void VectorField::display(const Vec3& vector)
{
    m_vector = vector;
    for (int axis = 0; axis < 3; ++axis) {
        m_parts.at(axis)->display(shownValue()[axis]);
    }
}

TextField::TextField()
{
    connect(this, &QLineEdit::editingFinished, this, [this] {
        if (isModified()) {
            setModified(false);
            emit edited(text());
        }
    });
    connect(this, &QLineEdit::returnPressed, this, &QWidget::clearFocus);
}

void TextField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    if (m_selectsOnClick && event->reason() == Qt::MouseFocusReason) {
        // The press comes next, and would place the cursor.
        QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
    }
}

void TextField::display(const QString& text)
{
    setText(text);
    if (!hasFocus()) {
        setCursorPosition(0);
    }
}

MaskField::MaskField()
{
    connect(this, &TextField::edited, this, [this](const QString& typed) {
        bool isNumber = false;
        const std::uint32_t bits = typed.toUInt(&isNumber, typed.startsWith("0x", Qt::CaseInsensitive) ? 16 : 10);
        emit maskEdited(isNumber ? std::optional(bits) : std::nullopt);
    });
}

ChoiceField::ChoiceField(std::span<const std::string_view> names)
{
    setFocusPolicy(Qt::StrongFocus);
    for (const std::string_view name : names) {
        addItem(QString::fromUtf8(name));
    }
}

void ChoiceField::wheelEvent(QWheelEvent* event)
{
    if (hasFocus()) {
        QComboBox::wheelEvent(event);
    } else {
        event->ignore();
    }
}

FlagsField::FlagsField(const FlagSet& set) : m_userFlags(new QWidget(this))
{
    constexpr int columns = 3;
    constexpr Contents withOwnLook =
        contents::blocking | contents::empty | contents::hint | contents::water | contents::lava | contents::ladder;
    auto* grid = new QGridLayout(this);
    auto* userGrid = new QGridLayout(m_userFlags);
    for (QGridLayout* layout : {grid, userGrid}) {
        layout->setContentsMargins({});
        layout->setSpacing(4);
    }
    const bool isContents = &set == &contentsFlags();
    // The five kinds lead, so that they can be compared at a glance.
    std::vector<Flag> flags(set.flags.begin(), set.flags.end());
    std::ranges::stable_partition(flags, [&](const Flag& flag) { return isContents && (flag.bit & withOwnLook) != 0; });
    for (const Flag& flag : flags) {
        auto* box = new FlagBox(QString::fromUtf8(flag.name));
        box->setObjectName(box->text());
        box->setToolTip(QString::fromUtf8(flag.help));
        if (isContents && (flag.bit & withOwnLook) != 0) {
            box->setIcon(swatch(lookOf(flag.bit)));
        }
        connect(box, &QCheckBox::clicked, this,
                [this, box, bit = flag.bit] { emit toggled(bit, box->checkState() == Qt::Checked); });
        QGridLayout* const home = flag.bit >= contents::user1 ? userGrid : grid;
        home->addWidget(box, home->count() / columns, home->count() % columns);
        m_boxes.emplace_back(flag.bit, box);
    }
    m_userFlags->hide();
    if (userGrid->count() > 0) {
        auto* unfold = new QToolButton;
        unfold->setText(tr("user1 to user16…"));
        unfold->setAutoRaise(true);
        connect(unfold, &QToolButton::clicked, this, [this] { m_userFlags->setVisible(m_userFlags->isHidden()); });
        grid->addWidget(unfold, grid->rowCount(), 0, 1, columns);
        grid->addWidget(m_userFlags, grid->rowCount(), 0, 1, columns);
    }
}

void FlagsField::display(std::uint32_t inAll, std::uint32_t inAny)
{
    for (const auto& [bit, box] : m_boxes) {
        box->setCheckState((inAll & bit) != 0 ? Qt::Checked
                                              : ((inAny & bit) != 0 ? Qt::PartiallyChecked : Qt::Unchecked));
    }
    if (inAny >= contents::user1) {
        m_userFlags->show();
    }
}

QToolButton* rowButton(const QString& iconName, const QString& toolTip)
{
    auto* button = new QToolButton;
    button->setIcon(icon(iconName));
    button->setToolTip(toolTip);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    button->setFixedSize(20, 20);
    QSizePolicy keepsItsPlace = button->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    button->setSizePolicy(keepsItsPlace);
    return button;
}

void markMixed(QWidget* field, bool mixed)
{
    auto* text = qobject_cast<QLineEdit*>(field);
    text = text != nullptr ? text : field->findChild<TextField*>();
    if (text != nullptr) {
        constexpr const char* usual = "usualPlaceholder";
        if (text->placeholderText() != mixedText()) {
            text->setProperty(usual, text->placeholderText());
        }
        text->setPlaceholderText(mixed ? mixedText() : text->property(usual).toString());
        if (mixed) {
            // `clear` would count as typing, and leaving the field would then empty every value.
            text->setText({});
        }
    } else if (auto* list = qobject_cast<QComboBox*>(field); list != nullptr && mixed) {
        list->setPlaceholderText(mixedText());
        list->setCurrentIndex(-1);
    } else if (auto* box = qobject_cast<QCheckBox*>(field); box != nullptr && mixed) {
        box->setCheckState(Qt::PartiallyChecked);
    }
}

void setBold(QWidget* label, bool bold)
{
    QFont font = label->font();
    font.setBold(bold);
    label->setFont(font);
}

QLabel* heading(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    setBold(label, true);
    label->setContentsMargins(0, 6, 0, 0);
    return label;
}

QLabel* remark(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* caution()
{
    QLabel* const label = new WrappingLabel;
    label->setForegroundRole(faultRole);
    return label;
}

QFormLayout* compactForm(QWidget* parent)
{
    auto* form = new QFormLayout(parent);
    form->setContentsMargins(8, 2, 8, 6);
    form->setVerticalSpacing(4);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    return form;
}

QWidget* scrolling(QWidget* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

QToolButton* textButton(const char* name, const QString& text, const std::function<void()>& run)
{
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    QObject::connect(button, &QToolButton::clicked, button, run);
    return button;
}

QLayout* listAboveButtons(QWidget* list, std::initializer_list<QToolButton*> buttons)
{
    auto* row = new QHBoxLayout;
    for (QToolButton* button : buttons) {
        row->addWidget(button);
    }
    row->addStretch();
    auto* layout = new QVBoxLayout;
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(2);
    layout->addWidget(list);
    layout->addLayout(row);
    return layout;
}

} // namespace brushwalk
