#pragma once

#include "runtime/geometry/Vector.h"
#include "runtime/map/Flags.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

// The widgets that panels are made of. Each has a `display` that shows a value silently, and a signal that only the
// user's own edits send. None of them takes the mouse wheel from its panel unless it has the focus.

namespace brushwalk {

/// Accepts any number, so that the listener can refuse an invalid one and say why.
class NumberField : public QDoubleSpinBox {
    Q_OBJECT

public:
    explicit NumberField(const QString& unit = {}, double step = 1);
    /// NaN stands for several numbers that differ, and shows as mixed.
    void display(double number);

signals:
    void edited(double number);

protected:
    QString textFromValue(double number) const override;
    QValidator::State validate(QString& text, int& position) const override;
    void wheelEvent(QWheelEvent* event) override;
    void stepBy(int steps) override;
    void keyPressEvent(QKeyEvent* event) override;
    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
};

/// Its value is in our axes, whichever the user sees and types in. A part that is NaN is mixed, until it is typed.
class VectorField : public QWidget {
    Q_OBJECT

public:
    /// `Extents` are sizes or factors, which change places but not signs. `Fixed` ones are not along the world's axes.
    enum class Kind : std::uint8_t { Coordinates, Extents, Fixed };

    explicit VectorField(Kind kind = Kind::Coordinates);
    void display(const Vec3& vector);
    const Vec3& value() const { return m_vector; }

signals:
    void edited(const brushwalk::Vec3& vector);

private:
    Vec3 shownValue() const;

    Kind m_kind;
    std::array<NumberField*, 3> m_parts{};
    /// Kept at full precision, since the fields round what they show.
    Vec3 m_vector{0};
};

class TextField : public QLineEdit {
    Q_OBJECT

public:
    TextField();
    /// A text that is too long shows its start, unless it is being typed.
    void display(const QString& text);
    /// For a value that is replaced whole: the click that gives it the focus selects it.
    void selectOnClick() { m_selectsOnClick = true; }

signals:
    void edited(const QString& text);

protected:
    void focusInEvent(QFocusEvent* event) override;

private:
    bool m_selectsOnClick = false;
};

/// 32 bits, typed in decimal or hexadecimal.
class MaskField : public TextField {
    Q_OBJECT

public:
    static constexpr const char* advice = "User flags are 32 bits, such as 256 or 0x100";

    MaskField();
    void display(std::uint32_t bits) { TextField::display("0x" + QString::number(bits, 16).toUpper()); }

signals:
    /// Empty when what was typed is not such a number.
    void maskEdited(std::optional<std::uint32_t> bits);
};

/// A combo box whose user edits are signalled by `activated`.
class ChoiceField : public QComboBox {
public:
    explicit ChoiceField(std::span<const std::string_view> names);

protected:
    void wheelEvent(QWheelEvent* event) override;
};

/// A box that can show as mixed. It then goes to ticked, and no click leads back to mixed.
class FlagBox : public QCheckBox {
public:
    using QCheckBox::QCheckBox;

protected:
    void nextCheckState() override { setCheckState(checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked); }
};

/// A box for each flag, named after it. User flags are folded away until they are wanted or set.
class FlagsField : public QWidget {
    Q_OBJECT

public:
    explicit FlagsField(const FlagSet& set);
    /// A flag in `inAny` but not in `inAll` shows as mixed.
    void display(std::uint32_t inAll, std::uint32_t inAny);

signals:
    void toggled(std::uint32_t flag, bool ticked);

private:
    std::vector<std::pair<std::uint32_t, QCheckBox*>> m_boxes;
    QWidget* m_userFlags;
};

/// A small button at the end of a row, which keeps its place while it is hidden.
QToolButton* rowButton(const QString& iconName, const QString& toolTip);
QToolButton* textButton(const char* name, const QString& text, const std::function<void()>& run);
QLayout* listAboveButtons(QWidget* list, std::initializer_list<QToolButton*> buttons);
/// Call it after the field has been shown a value. If `mixed`, its text, list or box says so in that value's place.
void markMixed(QWidget* field, bool mixed);
/// Bold says that the value is not the default.
void setBold(QWidget* label, bool bold);
QLabel* heading(const QString& text);
/// Dim, wrapping text that is never taken for markup.
QLabel* remark(const QString& text = {});
/// A remark in red.
QLabel* caution();
QFormLayout* compactForm(QWidget* parent);
/// The widget in a frameless area that scrolls up and down.
QWidget* scrolling(QWidget* content);

} // namespace brushwalk
